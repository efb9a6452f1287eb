/** @import { Catalogue, Preview, Progress } from "./types.js" */
/** @import { Draft } from "./drafts.js" */
import { call, coalesced, Refusal } from "./api.js";
import { hands, OWN } from "./chooser.js";
import { buildCoverage, showCoverage } from "./coverage.js";
import { button, find, input, part, showSVG } from "./dom.js";
import { Desk } from "./drafts.js";
import { act, attempt, sentence } from "./feedback.js";
import { importInk, pickFiles } from "./files.js";
import { revise } from "./letter.js";

const SENTENCE = "the quick brown fox jumps over the lazy dog";
const STRIP = { page: "130x15", margin: "1,4", fit: "true", size: "4", valign: "middle", align: "centre" };

const desk = new Desk("word");
const prompt = input("prompt");
const notice = part("capture-notice");
const takeBack = button("take-back");

/** @type {string[]} */
let alphabets = [];
/** @type {Progress | undefined} */
let progress;
/** @type {Set<string>} */
const skipped = new Set();
/** @type {{path: string, draft: Draft} | undefined} the sample that was added last */
let last;

/** @param {Catalogue} catalogue */
export async function show(catalogue) {
	alphabets = catalogue.alphabets;
	buildCoverage(alphabets, (char) => {
		if (desk.pad.strokes.length > 0) notice.textContent = "Finish or clear the word on the pad first.";
		else setPrompt(char);
		prompt.scrollIntoView({ block: "nearest" });
	});
	takeBack.hidden = true;
	await desk.open(hands.name);
	await update();
}

/** @param {File[]} files */
export async function drop(files) {
	if (!(await attempt(notice, () => importInk(files).then(update)))) notice.scrollIntoView({ block: "nearest" });
}

async function update() {
	progress = /** @type {Progress} */ (await call("GET", hands.path));
	showCoverage(progress, alphabets);
	if (desk.pad.strokes.length > 0 && desk.text) prompt.value = desk.text;
	else nextPrompt();
	void showHand();
}

/** @param {string} text */
function setPrompt(text) {
	prompt.value = desk.text = text;
	if (desk.pad.strokes.length > 0) desk.save();
}

function nextPrompt() {
	const prompts = progress?.prompts ?? [];
	if (prompts.every((word) => skipped.has(word))) skipped.clear();
	setPrompt(prompts.find((word) => !skipped.has(word)) ?? "");
}

const showHand = coalesced(async () => {
	const picture = find("growing", HTMLImageElement);
	const note = part("growing-note");
	if (!progress?.words) {
		picture.hidden = true;
		note.textContent = "After your first word, a sentence appears here, and grows more like yours with each one.";
		return;
	}
	try {
		picture.ariaBusy = "true";
		if (picture.hidden) note.textContent = "Learning…";
		/** @type {Preview} */
		const { svg, borrowed } = await call("POST", "preview", {
			text: SENTENCE,
			hand: OWN + hands.name,
			settings: STRIP,
		});
		await showSVG(picture, svg);
		picture.hidden = false;
		note.textContent = borrowed ? `Still from the copybook: ${[...borrowed].join(" ")}` : "Every letter here is yours.";
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		picture.hidden = true;
		note.textContent = sentence(error.message);
	} finally {
		picture.ariaBusy = null;
	}
});

act(button("next"), notice, async () => {
	await desk.submit(async (draft) => {
		const path = `${hands.path}/samples`;
		last = { path: `${path}/${await call("POST", path, draft)}`, draft };
		takeBack.textContent = `Take back “${draft.text}”`;
		takeBack.hidden = false;
	});
	await update();
});

act(takeBack, notice, async () => {
	if (!last) return;
	if (desk.pad.strokes.length > 0) throw new Refusal("finish or clear the word on the pad first", 400);
	desk.put(last.draft);
	prompt.value = desk.text;
	await call("DELETE", last.path);
	takeBack.hidden = true;
	await update();
});

button("skip").onclick = () => {
	skipped.add(prompt.value);
	desk.pad.clear();
	nextPrompt();
};
part("go-write").onclick = () => revise({ hand: OWN + hands.name, controls: {}, blend: "" });
prompt.oninput = () => setPrompt(prompt.value);
desk.pad.addEventListener("change", () => notice.replaceChildren());
pickFiles("choose-ink", "ink-files", drop);

document.addEventListener("keydown", (event) => {
	const control = event.target instanceof Element && event.target.closest("a, button, select, dialog");
	if (event.key === "Enter" && !control && !part("capture-view").hidden) button("next").click();
});
