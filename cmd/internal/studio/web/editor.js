/** @import { Labels } from "./cuts.js" */
/** @import { CutSample } from "./types.js" */
import { call } from "./api.js";
import { hands } from "./chooser.js";
import { colourOf, lettersOf } from "./cuts.js";
import { Cutter } from "./cutter.js";
import { button, find, input, make, part } from "./dom.js";
import { act, sentence, toast } from "./feedback.js";
import { rewrite } from "./rewrite.js";

/** Fires "change" when the hand's samples have been changed. */
export const editor = new EventTarget();

const dialog = find("editor", HTMLDialogElement);
const notice = part("editor-notice");
const transcript = input("transcript");
const cutter = new Cutter(part("cutter"));

/** @type {CutSample} */
let sample;

const samplePath = () => `${hands.path}/samples/${sample.id}`;
const chosenChar = () => lettersOf(sample.ink.text).find(({ label }) => label === cutter.letter)?.char ?? "";
const announce = () => editor.dispatchEvent(new Event("change"));

/** @param {CutSample} chosen */
export function edit(chosen) {
	sample = chosen;
	if (!dialog.open) dialog.showModal();
	notice.textContent = "";
	part("doubt").textContent = sample.doubt && sentence(sample.doubt);
	transcript.value = sample.ink.text;
	const letters = lettersOf(sample.ink.text);
	part("letters").replaceChildren(
		...letters.map(({ char, label }) => {
			if (!char.trim()) return make("span", { className: "space" });
			const radio = make("input", { type: "radio", name: "letter", value: String(label), className: "unseen" });
			radio.onchange = () => cutter.choose(label);
			return make("label", { className: `chip ${colourOf(label)}` }, radio, char);
		}),
	);
	cutter.load(sample.ink);
	cutter.choose(letters.find(({ char }) => char.trim())?.label ?? 0);
}

function showState() {
	const inked = new Set(cutter.labels.flat());
	for (const radio of part("letters").querySelectorAll("input")) {
		radio.checked = Number(radio.value) === cutter.letter;
		radio.parentElement?.classList.toggle("rejected", !inked.has(Number(radio.value)));
	}
	button("reject-letter").textContent = `Reject “${chosenChar()}”`;
	button("rewrite-letter").textContent = `Rewrite “${chosenChar()}”`;
	button("editor-undo").disabled = !cutter.edited;
	button("editor-save").textContent = cutter.edited || transcript.value !== sample.ink.text ? "Save" : "Looks right";
}

/** @param {Labels | null} labels null to have the ink cut afresh */
async function correct(labels) {
	const text = labels ? sample.ink.text : transcript.value.trim();
	/** @type {CutSample} */
	const corrected = await call("PUT", samplePath(), { text, labels });
	announce();
	return corrected;
}

/** @param {string} message */
async function remove(message) {
	const samples = `${hands.path}/samples`;
	const ink = await call("DELETE", samplePath());
	dialog.close();
	announce();
	toast(message, () => call("POST", samples, ink).then(announce));
}

act(button("editor-save"), notice, async () => {
	const corrected = await correct(transcript.value === sample.ink.text ? cutter.labels : null);
	if (corrected.doubt) edit(corrected);
	else dialog.close();
});
act(button("recut"), notice, async () => edit(await correct(null)));
act(button("delete-sample"), notice, () => remove(`Deleted “${sample.ink.text}”.`));
act(button("rewrite-sample"), notice, async () => {
	if (await rewrite(transcript.value.trim())) await remove(`Replaced “${sample.ink.text}”.`);
});
act(button("rewrite-letter"), notice, async () => {
	if (!(await rewrite(chosenChar()))) return;
	cutter.reject();
	edit(await correct(cutter.labels));
});
button("reject-letter").onclick = () => cutter.reject();
button("editor-undo").onclick = () => cutter.undo();
button("editor-close").onclick = () => dialog.close();
transcript.oninput = showState;
cutter.addEventListener("change", showState);
