/** @import { Changed } from "../core/messages.js" */
/** @import { Owner } from "../core/roster.js" */
/** @import { CutSample } from "./cuts.js" */
import { call, Refusal, route } from "../core/api.js";
import { Desk } from "../core/desk.js";
import { dialog } from "../core/dialog.js";
import { announce, isRunning, record, undoing } from "../core/messages.js";
import { go } from "../core/place.js";
import { actionButton, oneEach, problem, withValue } from "../core/widgets.js";
import { sentence } from "../core/wording.js";
import { html, keyed, live, nothing, signal } from "../libraries/index.js";
import { Correction } from "./correction.js";
import { colourOf } from "./cuts.js";
import { Cutter } from "./cutter.js";

/** @typedef {{correction: Correction, cutter: Cutter, rewriting?: "letter" | "sample"}} Editing */

const editing = signal(/** @type {Editing | undefined} */ (undefined));
const deskOf = oneEach((hand) => new Desk("rewrite", hand));

/** The samples that this tab has sent a change of. Their tiles are out of date until the next list comes. */
export const touched = new Set();

/** @param {{id: string}} sample */
export const isSaving = (sample) => isRunning(`sample ${sample.id}`);

/**
 * @param {Owner} hand
 * @param {CutSample} sample
 */
export function edit(hand, sample) {
	const correction = new Correction(hand, sample);
	editing.value = { correction, cutter: new Cutter(correction) };
}

/** Closes the editor without saving. */
export function abandon() {
	const open = editing.value;
	editing.value = undefined;
	if (!open?.correction.edited || isSaving(open.correction.sample)) return;
	announce(`Discarded the changes to “${open.correction.sample.ink.text}”.`, () => reopen(open));
}

/** @param {Editing} open */
function reopen({ correction, cutter }) {
	go("review");
	editing.value ??= { correction, cutter };
}

/** @param {KeyboardEvent} event */
export function press(event) {
	const open = editing.value;
	if (open?.rewriting) return deskOf(open.correction.hand.id).press(event);
	if (!open || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
	event.preventDefault();
	if (!isSaving(open.correction.sample)) open.correction.undo();
}

/**
 * Sends a change of the sample, and closes its editor, if that is still the open one.
 * @param {Editing} open
 * @param {"PUT" | "DELETE"} method
 * @param {object} request
 * @param {string} done
 */
async function commit(open, method, request, done) {
	const { correction } = open;
	const { text } = correction.sample.ink;
	touched.add(correction.sample.id);
	try {
		/** @type {Changed} */
		const change = await call(method, correction.path + route`?version=${correction.version}`, request);
		if (editing.value?.correction === correction) editing.value = undefined;
		announce(done, undoing(change));
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		if (error.code === "changed") correction.version = String(error.details); // to insist is now to replace that
		if (editing.value?.correction === correction) throw error;
		record(`Closed “${text}”.`, () => reopen(open));
		throw new Refusal(`“${text}” was not saved, and Undo opens it again: ${error.message}`);
	}
}

/** @param {Editing} open */
function drawRewrite(open) {
	const { correction, rewriting } = open;
	const text = rewriting === "letter" ? correction.letter.char : correction.text.trim();
	const desk = deskOf(correction.hand.id);
	// Ink that was left on the pad for another text is never taken for this one.
	const foreign = desk.draft.text !== text && desk.draft.strokes.length > 0;
	if (desk.loaded && desk.draft.text !== text) queueMicrotask(() => desk.suggest(text));
	const use = () =>
		desk.submit(({ strokes }) => {
			const rewritten = { text, strokes };
			if (rewriting === "sample") return commit(open, "DELETE", { rewritten }, `Replaced “${text}”.`);
			const request = { text: correction.text, labels: correction.withoutLetter(), rewritten };
			return commit(open, "PUT", request, `Replaced the “${text}” of “${correction.text}”.`);
		});
	const close = () => {
		editing.value = { ...open, rewriting: undefined };
	};
	const startAfresh = () => desk.put({ text, strokes: [] });
	const action = foreign
		? html`<button type="button" id="rewrite-afresh" class="primary" @click=${startAfresh}>Clear this “${desk.draft.text}” first</button>`
		: actionButton(
				{ id: "rewrite-save", key: `sample ${correction.sample.id} rewrite`, look: "primary" },
				"Use this",
				use,
			);
	return dialog({ id: "rewrite", title: `Write “${text}” again`, large: true, close }, desk.draw(action));
}

/** @param {Correction} correction */
function drawLetters(correction) {
	const inked = new Set(correction.cuts.labels.flat());
	const chosen = correction.letter.label;
	const choose = (/** @type {number} */ label) => {
		correction.choose(label);
		document.querySelector("#cutter .chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
	};
	return correction.letters.map(({ char, label }) =>
		char.trim()
			? html`<label class="chip ${colourOf(label)} ${inked.has(label) ? "" : "rejected"}"><input type="radio" name="letter"
				class="unseen" .checked=${live(label === chosen)} @change=${() => choose(label)}>${char}</label>`
			: html`<span class="space"></span>`,
	);
}

/** @param {Editing} open */
function drawDialog(open) {
	const { correction, cutter } = open;
	const { sample, letter, edited, text } = correction;
	const key = `sample ${sample.id}`;
	const rewrite = (/** @type {Editing["rewriting"]} */ rewriting) => () => {
		editing.value = { ...open, rewriting };
	};
	const togglePainting = () => {
		cutter.fingerPaints.value = !cutter.fingerPaints.value;
	};
	const save = () => commit(open, "PUT", correction.request, `${edited ? "Corrected" : "Confirmed"} “${text}”.`);
	const remove = () => commit(open, "DELETE", {}, `Deleted “${sample.ink.text}”.`);
	const content = html`
		<div class="stack" ?inert=${isSaving(sample)}>
			${sample.doubt && !edited ? html`<p id="doubt" class="notice warn">${sentence(sample.doubt)}</p>` : nothing}
			${cutter.draw()}
			<p class="muted small">Drag a circle to move a cut. To give a letter more ink, choose it, then drag over that ink.</p>
			<div class="row">
				<div id="letters" class="row" role="radiogroup" aria-label="Letters">${drawLetters(correction)}</div>
				<span class="row push">
					<button type="button" id="paint" class="for-touch" aria-pressed=${cutter.fingerPaints.value} @click=${togglePainting}>Drag over ink</button>
					<button type="button" id="reject-letter" ?disabled=${!letter.char} @click=${() => correction.reject()}>Reject “${letter.char}”</button>
					<button type="button" id="rewrite-letter" ?disabled=${!letter.char || !correction.cuts.settled}
						@click=${rewrite("letter")}>Rewrite “${letter.char}”</button>
					<button type="button" id="editor-undo" ?disabled=${!edited} @click=${() => correction.undo()}>Step back</button>
				</span>
			</div>
			<div class="prompt">
				<label class="field">What the ink says<input id="transcript" autocomplete="off" autocapitalize="off" spellcheck="false"
					.value=${live(text)} @input=${withValue((typed) => correction.type(typed))}></label>
				<button type="button" id="recut" @click=${() => correction.cutAfresh()}>Cut again</button>
			</div>
			${problem(correction.cuts.refusal)}
		</div>
		<div class="row last">
			${actionButton({ id: "delete-sample", key, look: "danger" }, "Delete", remove)}
			<button type="button" id="rewrite-sample" ?disabled=${!letter.char} @click=${rewrite("sample")}>Rewrite it all</button>
			${actionButton({ id: "editor-save", key, look: "primary push" }, edited ? "Save" : "Looks right", save)}
		</div>`;
	return dialog({ id: "editor", title: "Correct this sample", large: true, close: abandon }, content);
}

export function drawEditor() {
	const open = editing.value;
	return open ? keyed(open.correction, [drawDialog(open), open.rewriting ? drawRewrite(open) : nothing]) : nothing;
}
