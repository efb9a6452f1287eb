/** @import { Owner } from "../core/roster.js" */
/** @import { Place } from "./region.js" */
/** @import { Result } from "./scores.js" */
import { call, detailsOf, route } from "../core/api.js";
import { formOf, isPicture } from "../core/files.js";
import { act } from "../core/messages.js";
import { actionButton, oneEach } from "../core/widgets.js";
import { sentence } from "../core/wording.js";
import { html, nothing, signal } from "../libraries/index.js";
import { askForRegion } from "./region.js";
import { signed, TONES } from "./scores.js";

/** @typedef {{title: string, score: number}} Test */
/** @typedef {Result & {replay: boolean, tests: Test[], panels: {caption: string, picture: string}[], found?: Place}} Verdict */
/** @typedef {{signer: Owner, file?: File, verdict?: Verdict}} Check without a verdict, it is under way */

/** The score at either end of a gauge. */
const FULL_SCALE = 12;

const DECISIONS = {
	genuine: { title: "Genuine", advice: "It is more like the signer’s own than like a forgery." },
	unknown: { title: "Cannot tell", advice: "Sign again, or add more references." },
	forgery: { title: "Forgery", advice: "If it was the signer, try again with the same pen and pace." },
};
const REPLAY = {
	title: "A copy of a reference",
	advice: "Anyone can copy a file, so this proves nothing. Sign afresh.",
};

/** Each signer's latest check. */
const checkOf = oneEach(() => signal(/** @type {Check | undefined} */ (undefined)));

/**
 * @param {Owner} signer
 * @param {File | undefined} file
 * @param {Record<string, string>} fields
 */
export async function check(signer, file, fields) {
	const latest = checkOf(signer.id);
	const mine = { signer, file };
	latest.value = mine;
	try {
		/** @type {Verdict} */
		const verdict = await call("POST", route`signers/${signer.id}/verify`, formOf(file ? [file] : [], fields));
		if (latest.value !== mine) return;
		latest.value = { ...mine, verdict };
		document.querySelector(`#verdict[data-signer="${signer.id}"] h2`)?.scrollIntoView({ block: "center" });
	} finally {
		if (latest.value === mine) latest.value = undefined;
	}
}

/**
 * @param {Owner} signer
 * @param {File} file
 */
export const checkFile = (signer, file) =>
	act(`signer ${signer.id} check ${file.name}`, async () => {
		try {
			await check(signer, file, {});
		} catch (error) {
			detailsOf(error, "no-signature");
			await askForRegion(file, { note: "None was found." }, (region) => check(signer, file, { region }));
		}
	});

/**
 * Draws a score as a bar from the middle: left for a forgery, right for genuine.
 * @param {Test} test
 */
const drawGauge = ({ title, score }) =>
	html`<div class="gauge small"><span>${title}</span>
		<span class="track"><span class=${score < 0 ? "bad" : "good"} .style=${`width:${50 * Math.min(1, Math.abs(score) / FULL_SCALE)}%`}></span></span>
		<span>${signed(score)}</span></div>`;

/** @param {Owner} signer */
export function drawVerdict(signer) {
	const latest = checkOf(signer.id).value;
	// A verdict holds only for the references that it was reached with.
	if (latest?.signer.version !== signer.version) return nothing;
	const { file, verdict } = latest;
	const subject = `${file?.name ?? "The signature on the pad"}, checked against ${signer.name}`;
	if (!verdict) return html`<div id="checking" class="card wide muted" aria-busy="true">${subject}…</div>`;
	const { score, decision, reason, replay, tests, panels, found } = verdict;
	const { title, advice } = replay ? REPLAY : DECISIONS[decision];
	const mark = () => file && askForRegion(file, { found }, (region) => check(signer, file, { region }));
	return html`<div id="verdict" class="card wide" role="status" data-signer=${signer.id}>
		<div class="stack">
			<div><p class="muted small">${subject}</p>
				<h2 class="decision ${replay ? "warn" : TONES[decision]}">${title}<span>${replay ? "" : signed(score)}</span></h2></div>
			<p>${reason && !replay ? sentence(reason) : advice}</p>
			${file && isPicture(file) ? html`<div>${actionButton({ id: "mark-region" }, "Mark the signature yourself", mark)}</div>` : nothing}
			<div><h3 class="small">What each test says alone</h3>${tests.map(drawGauge)}</div>
			<p class="muted small">Scores are log-odds: 0 is even, and each +2.3 is ten times the odds.</p>
		</div>
		<div class="panels">${panels.map(
			({ caption, picture }) =>
				html`<figure class="paper"><img src=${picture} alt=""><figcaption class="small">${caption}</figcaption></figure>`,
		)}</div>
	</div>`;
}
