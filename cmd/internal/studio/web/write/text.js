import { Refusal } from "../core/api.js";
import { html, live, nothing } from "../libraries/index.js";

/**
 * Draws the text's field, over a copy of the text in which some characters are marked.
 * @param {string} text
 * @param {string[]} marked
 * @param {(text: string, caret: number) => void} edit the caret is in code points
 */
export function drawText(text, marked, edit) {
	const input = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
		edit(target.value, [...target.value.slice(0, target.selectionEnd)].length);
	const scroll = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
		target.previousElementSibling?.scrollTo(0, target.scrollTop);
	const clusters = marked.length > 0 ? [...new Intl.Segmenter().segment(text)] : [];
	const copy = clusters.map(({ segment }) => (marked.includes(segment) ? html`<mark>${segment}</mark>` : segment));
	if (marked.length > 0) {
		const target = document.querySelector("textarea");
		queueMicrotask(() => target && scroll({ target }));
	}
	return html`<div class="marked"><div id="marks" aria-hidden="true">${copy}${marked.length > 0 ? "\n" : nothing}</div><textarea
		id="text" rows="7" aria-label="Text" placeholder="Type or paste your letter, or drop a text file" aria-invalid=${marked.length > 0}
		.value=${live(text)} @input=${input} @scroll=${scroll}></textarea></div>`;
}

/**
 * Returns the characters that the server has refused to write.
 * @param {unknown} refusal
 */
export const unwritableIn = (refusal) =>
	refusal instanceof Refusal && refusal.code === "unwritable" ? /** @type {string[]} */ (refusal.details) : [];
