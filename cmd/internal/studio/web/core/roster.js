// The roster names everything in the studio's folder, with a version of each. The page asks for it after every act,
// and every few seconds, and whatever it shows of a hand or a signer is asked for again when that version changes.
import { signal } from "../libraries/index.js";
import { call, coalesced, detailsOf, Refusal, tracked, UNREACHABLE } from "./api.js";

/** @typedef {{id: string, name: string, version: string, empty: boolean}} Owner a hand or a signer */
/** @typedef {{hands: Owner[], signers: Owner[], notes: string}} Roster */

/** In milliseconds: how often to ask, and how long a sound server may take to answer. */
const POLL_GAP = 2000;
const PATIENCE = 4000;

/** @type {import("../libraries/index.js").Signal<Roster | undefined>} */
export const roster = signal();

/** The server takes requests, and does not answer them. */
export const hung = signal(false);

/** Why the folder cannot be read, if it cannot. */
export const folderProblem = signal("");

/** Resolves once the roster is no older than the call. */
export const refreshRoster = coalesced(async () => {
	const alarm = setTimeout(() => {
		hung.value = true;
	}, PATIENCE);
	try {
		/** @type {Roster} */
		const latest = await call("GET", "roster");
		if (JSON.stringify(latest) !== JSON.stringify(roster.value)) roster.value = latest;
		folderProblem.value = "";
	} catch (error) {
		if (error instanceof Refusal && error.code !== UNREACHABLE) folderProblem.value = error.message;
		else detailsOf(error, UNREACHABLE);
	} finally {
		clearTimeout(alarm);
		hung.value = false;
	}
});

setInterval(() => document.hidden || refreshRoster(), POLL_GAP);
addEventListener("focus", () => tracked(refreshRoster));
document.addEventListener("visibilitychange", () => document.hidden || refreshRoster());
void tracked(refreshRoster);
