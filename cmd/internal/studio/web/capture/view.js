/** @import { Owner } from "../core/roster.js" */
/** @import { Changed, Deed } from "../core/messages.js" */
/** @import { Progress } from "./coverage.js" */
import { call, route } from "../core/api.js";
import { currentHand, hands, OWN } from "../core/chooser.js";
import { Desk } from "../core/desk.js";
import { filePicker } from "../core/files.js";
import { canUndo, complain, isRunning, record, undo, undoing } from "../core/messages.js";
import { loadPreview } from "../core/preview.js";
import { Query } from "../core/query.js";
import { actionButton, heading, oneEach, problem, withValue } from "../core/widgets.js";
import { sentence } from "../core/wording.js";
import { html, live, nothing, signal } from "../libraries/index.js";
import { drawPhotoOffer } from "../photo/photos.js";
import { drawCoverage } from "./coverage.js";
import { bringIn } from "./imports.js";
import { drawLanguages, language } from "./language.js";

export const title = "Capture";

const SENTENCE = "the quick brown fox jumps over the lazy dog";
const STRIP = { page: "130x15", margin: "1,4", fit: "true", size: "4", valign: "middle", align: "centre" };

/** What this tab has of each hand's capture. */
const sittingOf = oneEach((hand) => ({
	desk: new Desk("word", hand),
	language: language.peek(),
	/** @type {Set<string>} prompts that were skipped, or written since the server last suggested some */
	passed: new Set(),
	last: signal(/** @type {{text: string, deed: Deed} | undefined} */ (undefined)),
}));

/** @type {Query<Owner & {language: string}, Progress>} */
const progressQuery = new Query(({ id, language }) => call("GET", route`hands/${id}?language=${language}`));
const sentenceQuery = new Query((/** @type {Owner} */ { id }) =>
	loadPreview({ text: SENTENCE, hand: OWN + id, settings: STRIP }),
);

/** @param {File[]} files */
export const drop = (files) => bringIn(currentHand(), files);

/** @param {KeyboardEvent} event */
export function press(event) {
	sittingOf(currentHand().id).desk.press(event);
	const control = event.target instanceof Element && event.target.closest("a, button, select, dialog");
	if (event.key === "Enter" && !event.isComposing && !control) document.getElementById("next")?.click();
}

/**
 * Returns the prompt that follows one.
 * @param {Set<string>} passed
 * @param {string[]} prompts
 * @param {string} done
 */
function promptAfter(passed, prompts, done) {
	if (prompts.every((word) => passed.has(word) || word === done)) passed.clear();
	passed.add(done);
	return prompts.find((word) => !passed.has(word)) ?? "";
}

/**
 * @param {Owner} hand
 * @param {string[]} prompts
 */
function drawDesk(hand, prompts) {
	const sitting = sittingOf(hand.id);
	const { desk, passed, last } = sitting;
	const { text } = desk.draft;
	// A prompt that is shown stays, since the user may be about to write it.
	if ((!text || sitting.language !== language.value) && prompts.length > 0) {
		sitting.language = language.value;
		queueMicrotask(() => desk.suggest(prompts[0]));
	}
	const skip = () => desk.put({ text: promptAfter(passed, prompts, text), strokes: [] });
	const add = async (/** @type {import("../core/desk.js").Draft} */ draft) => {
		/** @type {Changed} */
		const change = await call("POST", route`hands/${hand.id}/samples`, draft);
		const deed = record(`Added “${draft.text}” to ${hand.name}.`, async () => {
			await undoing(change)();
			desk.put(draft);
		});
		last.value = { text: draft.text, deed };
	};
	const next = () => desk.submit(add, () => promptAfter(passed, prompts, text));
	const key = `next ${hand.id}`;
	return html`<div class="card stack desk">
		<div class="prompt">
			<label class="field"><span class="muted">Or write this below, with a pen, a finger or a mouse. You can type other words</span>
				<input id="prompt" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="80" .value=${live(text)}
					?readonly=${desk.locked} @input=${withValue((typed) => desk.type(typed))}></label>
			<button type="button" id="skip" class="quiet" ?disabled=${desk.locked} @click=${skip}>Skip</button>
		</div>
		${desk.draw(actionButton({ id: "next", key, look: "primary" }, html`Next word <kbd>Enter</kbd>`, next))}
	</div>`;
}

/** @param {Owner} hand */
function drawSentence(hand) {
	const last = sittingOf(hand.id).last.value;
	const { value, refusal, busy = false } = hand.empty ? {} : sentenceQuery.about(hand.id, hand);
	let note = "After your first word, a sentence appears here, and grows more like yours with each one.";
	if (refusal) note = sentence(refusal.message);
	else if (value?.borrowed.length) note = `Still from the copybook: ${value.borrowed.join(" ")}`;
	else if (!hand.empty) note = value ? "Every letter here is yours." : "Learning…";
	const takeBack =
		last && canUndo(last.deed)
			? html`<button type="button" id="take-back" class="quiet push" @click=${() => undo(last.deed)}>Take back “${last.text}”</button>`
			: nothing;
	return html`<div class="card stack growing">
		<div class="row"><h2>Your hand so far</h2>${takeBack}</div>
		${value && !refusal ? html`<div id="growing" class="paper" aria-busy=${busy}>${value.image}</div>` : nothing}
		<p id="growing-note" class="muted small" aria-live="polite">${note}</p>
	</div>`;
}

export function draw() {
	const hand = currentHand();
	const progress = progressQuery.about(hand.id + language.value, { ...hand, language: language.value });
	const { desk } = sittingOf(hand.id);
	const chooseChar = (/** @type {string} */ text) => {
		if (desk.locked || desk.draft.strokes.length > 0) return complain("finish or clear the word on the pad first");
		desk.put({ text, strokes: [], typed: true });
		document.getElementById("prompt")?.scrollIntoView({ block: "nearest" });
	};
	return html`${heading("Teach it your hand", "Photograph a page of your writing, or copy words on the screen.", hands.draw())}
		${problem(progress.refusal)}
		${drawPhotoOffer(hand)}
		<div class="capture">
			${drawDesk(hand, progress.value?.prompts ?? [])}
			${drawSentence(hand)}
			<aside class="stack side">
				${drawCoverage(hand, progress, chooseChar)}
				<label class="row small language">Prompts and the page to copy are in ${drawLanguages()}</label>
				<div class="drop">
					<p class="small"><strong>Have pen files or a hand file?</strong><br>
						<span class="muted">Drop them here: InkML, Xournal++, SVG, CSV, .hand and more.</span></p>
					${filePicker({ id: "ink-files", busy: isRunning(`import ${hand.id}`) }, "Choose files", drop)}
				</div>
			</aside>
		</div>`;
}
