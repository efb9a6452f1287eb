// Every act of the user's runs through `act`, and whatever it has to say appears in one place, which is always in sight.
import { html, nothing, signal } from "../libraries/index.js";
import { call, Refusal, route, tracked, unreachable } from "./api.js";
import { folderProblem, hung, refreshRoster } from "./roster.js";
import { sentence } from "./wording.js";

/** @typedef {{text: string, undo: () => unknown}} Deed something done that can be undone */

const message = signal(/** @type {{text: string, bad?: boolean, deed?: Deed} | undefined} */ (undefined));
const deeds = signal(/** @type {Deed[]} */ ([]));
const running = signal(/** @type {string[]} */ ([]));

export function dismiss() {
	message.value = undefined;
}

/** @param {string} text */
export function say(text) {
	message.value = { text };
}

/** @param {string} problem */
export function complain(problem) {
	message.value = { text: sentence(problem), bad: true };
}

/**
 * Adds a deed to those that Undo takes back, without a message.
 * @param {string} text
 * @param {Deed["undo"]} undo
 */
export function record(text, undo) {
	const deed = { text, undo };
	if (message.value?.deed) dismiss(); // it offers to undo what is no longer the last
	deeds.value = [...deeds.value, deed];
	return deed;
}

/**
 * Says what was done, and offers to undo it.
 * @param {string} text
 * @param {Deed["undo"]} undo
 */
export function announce(text, undo) {
	message.value = { text, deed: record(text, undo) };
}

/** @typedef {{undo: string}} Changed the server's answer to a change */

/**
 * Returns the function that has the server take a change back.
 * @param {Changed} change
 */
export const undoing = (change) => () => call("POST", route`undo/${change.undo}`);

/**
 * Reports whether an act is running whose key is this one, or starts with its words.
 * @param {string} key
 */
export const isRunning = (key) => running.value.some((other) => `${other} `.startsWith(`${key} `));

/**
 * Runs a task unless one with its key is running, and shows why it was refused, if it was. It counts as running
 * until the page knows what it changed.
 * @param {string} key names the act and its subject
 * @param {() => unknown} task
 */
export async function act(key, task) {
	if (running.value.includes(key)) return;
	running.value = [...running.value, key];
	dismiss();
	await tracked(async () => {
		try {
			await task();
			await refreshRoster();
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			complain(error.message);
			void tracked(refreshRoster); // the user may try again as soon as they see why
		} finally {
			running.value = running.value.filter((other) => other !== key);
		}
	});
}

/** @param {Deed} deed */
export const canUndo = (deed) => deeds.value.includes(deed);

/** @param {Deed} deed */
export const undo = (deed) =>
	act("undo", async () => {
		const forget = () => {
			deeds.value = deeds.value.filter((other) => other !== deed);
		};
		try {
			await deed.undo();
		} catch (error) {
			if (!unreachable.value) forget(); // it can never be undone, and must not bar the way to earlier ones
			throw error;
		}
		forget();
		if (!message.value) say(`Undone: ${deed.text}`);
	});

export function undoButton() {
	const last = deeds.value.at(-1);
	return html`<span class="push row"><span class="spinner" role="img" aria-label="Working"></span>
		<button type="button" id="undo" class="quiet" ?disabled=${!last} aria-busy=${isRunning("undo")}
			title=${last ? `Undo: ${last.text}` : nothing} @click=${() => last && undo(last)}>↶ Undo</button></span>`;
}

function drawBanner() {
	if (folderProblem.value) return html`<p class="notice bad">${sentence(folderProblem.value)}</p>`;
	if (!unreachable.value && !hung.value) return nothing;
	return html`<p id="offline" class="notice warn">The studio is not answering. Run <code>ductus studio</code> again, and on a
		tablet scan its new code. Your writing is safe in this browser meanwhile.</p>`;
}

function drawMessage() {
	if (!message.value) return nothing;
	const { text, bad, deed } = message.value;
	return html`<div id="message" class=${bad ? "bad" : ""}><span>${text}</span>
		${deed && canUndo(deed) ? html`<button type="button" class="quiet undo" @click=${() => undo(deed)}>Undo</button>` : nothing}
		<button type="button" class="quiet" aria-label="Dismiss" @click=${dismiss}>×</button></div>`;
}

export const messages = () => html`<div role="alert">${drawBanner()}</div><div role="status">${drawMessage()}</div>`;
