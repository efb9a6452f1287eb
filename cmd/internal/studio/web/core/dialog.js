import { html, keyed, nothing, signal } from "../libraries/index.js";
import { Refusal } from "./api.js";
import { dismiss } from "./messages.js";
import { actionButton } from "./widgets.js";
import { sentence } from "./wording.js";

/**
 * Draws a modal dialog, which is open for as long as it is drawn.
 * @param {{id: string, title: string, large?: boolean, close: () => unknown}} dialog
 * @param {unknown} content
 */
export function dialog({ id, title, large, close }, content) {
	const cancel = (/** @type {Event} */ event) => {
		if (event.type === "cancel" && event.target !== event.currentTarget) return; // a file picker's
		event.preventDefault();
		dismiss();
		close();
	};
	return html`<dialog id=${id} class=${large ? "large" : ""} aria-label=${title} @cancel=${cancel}><div class="stack">
		<div class="row title"><h2>${title}</h2>
			<button type="button" id="${id}-close" class="quiet push" @click=${cancel}>Cancel</button></div>
		${content}
	</div></dialog>`;
}

/** @type {{dialog: HTMLDialogElement, opener: Element | null}[]} from the bottom up */
let opened = [];

/** Opens the dialogs that have just been drawn, gives back the focus from those that have gone, and returns the top one. */
export function openDialogs() {
	const { opener } = opened.find(({ dialog }) => !dialog.isConnected) ?? {};
	if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
	opened = opened.filter(({ dialog }) => dialog.isConnected && dialog.open);
	for (const dialog of document.querySelectorAll("dialog")) {
		if (dialog.open) continue;
		opened.push({ dialog, opener: document.activeElement });
		dialog.showModal();
	}
	return opened.at(-1)?.dialog;
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {() => unknown} body
 * @property {boolean} [large]
 * @property {string} confirm
 * @property {(answers: FormData) => unknown} run is given the body's named fields
 */

/** Those that wait for an answer. The first is shown, so one that comes late does not displace another. */
const questions = signal(/** @type {Question[]} */ ([]));

/**
 * Asks in a dialog, which stays open until its task succeeds or the user cancels.
 * @param {Question} question
 */
export function ask(question) {
	questions.value = [...questions.value, question];
}

/** Closes the question that is shown. */
export function closeQuestion() {
	questions.value = questions.value.slice(1);
}

addEventListener("popstate", closeQuestion);

export function question() {
	const asked = questions.value.at(0);
	if (!asked) return nothing;
	const close = () => {
		questions.value = questions.value.filter((other) => other !== asked);
	};
	const answer = async () => {
		const form = /** @type {HTMLFormElement} */ (document.querySelector("#question form"));
		if (!form.reportValidity()) return;
		await asked.run(new FormData(form));
		close();
	};
	const form = html`<form class="stack" @submit=${(/** @type {Event} */ event) => event.preventDefault()}>
		${asked.body()}
		<div class="row">${actionButton({ id: "confirm", type: "submit", look: "primary push" }, asked.confirm, answer)}</div>
	</form>`;
	return keyed(asked, dialog({ id: "question", title: asked.title, large: asked.large, close }, form));
}

/**
 * Runs a task. If the server doubts that the user means it, they are asked, and the task runs again, insisting.
 * @param {{title: string, confirm: string}} wording
 * @param {(insist: boolean) => Promise<unknown>} task
 */
export async function unlessDoubted(wording, task) {
	try {
		await task(false);
	} catch (error) {
		if (!(error instanceof Refusal && error.code === "doubt")) throw error;
		ask({ ...wording, body: () => html`<p>${sentence(error.message)}</p>`, run: () => task(true) });
	}
}
