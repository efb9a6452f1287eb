import { Refusal } from "./api.js";
import { capitalise, make, makeButton, part } from "./dom.js";

const TOAST_TIME = 8000;
let toastTimer = 0;

/**
 * Makes a sentence of the server's message. One that opens with a file's or a setting's name keeps its case.
 * @param {string} message
 */
export const sentence = (message) => `${/^\S+[.:,]/.test(message) ? message : capitalise(message)}.`;

/**
 * Runs a task, shows in the notice why it was refused, if it was, and reports whether it succeeded.
 * @param {HTMLElement} notice
 * @param {() => Promise<unknown>} task
 */
export async function attempt(notice, task) {
	try {
		await task();
		notice.textContent = "";
		return true;
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		// The page's banner explains a stopped server, but a dialog covers it.
		notice.textContent = error.status === 0 && !notice.closest("dialog") ? "" : sentence(error.message);
		return false;
	}
}

/**
 * Has a button attempt a task, and ignore clicks meanwhile. It is not disabled, which would drop the focus.
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} notice
 * @param {() => Promise<unknown>} task
 */
export function act(button, notice, task) {
	button.addEventListener("click", async (event) => {
		event.preventDefault();
		if (button.ariaBusy === "true") return;
		button.ariaBusy = "true";
		const done = await attempt(notice, task).finally(() => button.removeAttribute("aria-busy"));
		if (!done) notice.scrollIntoView({ block: "nearest" });
	});
}

/**
 * Says briefly what has happened.
 * @param {string} message
 * @param {() => Promise<unknown>} [undo]
 */
export function toast(message, undo) {
	const box = part("toast");
	const dismiss = () => box.replaceChildren();
	box.replaceChildren(message);
	if (undo) box.append(makeButton("Undo", () => attempt(part("failure"), undo).then(dismiss), "quiet"));
	clearTimeout(toastTimer);
	toastTimer = setTimeout(dismiss, TOAST_TIME);
}

/**
 * Asks in a dialog, which stays open until the task succeeds or the user cancels. It reports which.
 * @param {{title: string, help: string, field?: HTMLElement, confirm: string}} question
 * @param {() => Promise<unknown>} task
 * @returns {Promise<boolean>}
 */
export function ask({ title, help, field, confirm }, task) {
	const notice = make("p", { className: "notice bad", role: "alert" });
	const yes = make("button", { type: "submit", className: "primary" }, confirm);
	const no = makeButton("Cancel", () => dialog.close(), "push");
	const form = make("form", { className: "stack" }, make("h2", {}, title), make("p", { className: "muted" }, help));
	form.append(field ?? "", notice, make("div", { className: "row" }, no, yes));
	const dialog = make("dialog", { className: "question", ariaLabel: title }, form);
	act(yes, notice, async () => {
		if (!form.reportValidity()) return;
		await task();
		dialog.close("done");
	});
	document.body.append(dialog);
	dialog.showModal();
	return new Promise((resolve) => {
		dialog.onclose = () => {
			dialog.remove();
			resolve(dialog.returnValue === "done");
		};
	});
}
