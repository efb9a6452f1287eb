import { call } from "./api.js";
import { hands } from "./chooser.js";
import { button, find, part } from "./dom.js";
import { Desk } from "./drafts.js";
import { act } from "./feedback.js";

const dialog = find("rewrite", HTMLDialogElement);
const notice = part("rewrite-notice");
const desk = new Desk("rewrite");

/**
 * Has the user write a text as a new sample of the current hand, and reports whether they did.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function rewrite(text) {
	await desk.open(hands.name);
	if (desk.text !== text) desk.put({ text, strokes: [] });
	part("rewrite-title").textContent = `Write “${text}” again`;
	notice.textContent = dialog.returnValue = "";
	dialog.showModal();
	await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
	return dialog.returnValue === "written";
}

act(button("rewrite-save"), notice, async () => {
	await desk.submit((draft) => call("POST", `${hands.path}/samples`, draft));
	dialog.close("written");
});
button("rewrite-close").onclick = () => dialog.close();
