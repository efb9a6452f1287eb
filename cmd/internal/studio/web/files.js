import { call, formOf, Refusal } from "./api.js";
import { hands } from "./chooser.js";
import { button, input, make, plural } from "./dom.js";
import { ask, toast } from "./feedback.js";

/** The status with which the server asks what unlabelled ink says. */
const UNTRANSCRIBED = 422;

/**
 * Has a button open the file picker of a hidden input.
 * @param {string} buttonID
 * @param {string} inputID
 * @param {(files: File[]) => unknown} take
 */
export function pickFiles(buttonID, inputID, take) {
	const picker = input(inputID);
	button(buttonID).onclick = () => picker.click();
	picker.onchange = () => {
		const files = [...(picker.files ?? [])];
		picker.value = ""; // so that the same file can be chosen again
		if (files.length > 0) take(files);
	};
}

/**
 * Adds ink files to the current hand, and asks for a transcript if they have none.
 * @param {File[]} files
 */
export async function importInk(files) {
	const form = formOf(files);
	const upload = async () => {
		/** @type {number} */
		const added = await call("POST", `${hands.path}/files`, form);
		toast(added > 0 ? `Added ${plural(added, "sample")}.` : "This hand has those samples already.");
	};
	try {
		await upload();
	} catch (error) {
		if (!(error instanceof Refusal && error.status === UNTRANSCRIBED)) throw error;
		const field = make("textarea", { rows: 8, required: true, ariaLabel: "Transcript" });
		const help = "The file has no transcript. Type one line of text for each line of ink.";
		await ask({ title: "What does the ink say?", help, field, confirm: "Add it" }, () => {
			form.set("transcript", field.value);
			return upload();
		});
	}
}
