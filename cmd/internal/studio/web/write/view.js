/** @import { PlacedWord, Preview } from "../core/preview.js" */
/** @typedef {import("../core/query.js").Answer<Preview>} Shown */

import { bringIn } from "../capture/imports.js";
import { call, route } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { currentHand, hands, OWN } from "../core/chooser.js";
import { download, isText, textOf } from "../core/files.js";
import { act, announce, record } from "../core/messages.js";
import { go } from "../core/place.js";
import { loadPreview } from "../core/preview.js";
import { Query } from "../core/query.js";
import { drawSettings, settingLabel } from "../core/stationery.js";
import { actionButton, formatChoices, menu, pager, setter } from "../core/widgets.js";
import { sentence } from "../core/wording.js";
import { batch, html, nothing, signal } from "../libraries/index.js";
import { drawHandPicker } from "./handpicker.js";
import { chosenHand, letter, letterRequest } from "./letter.js";
import { drawSheet, drawZoom, followPen, reveal } from "./sheet.js";
import { drawStyle } from "./style.js";
import { drawText, unwritableIn } from "./text.js";

export const title = "Write";

/** The settings that stand in the open. The rest are under "Layout and output". */
const STATIONERY = ["pen", "colour", "paper", "paper-colour", "page", "size"];
const LAYOUT = catalogue.settings
	.filter(({ name }) => !STATIONERY.includes(name))
	.sort((a, b) => Number(b.switch) - Number(a.switch))
	.map(({ name }) => name);

/** The page to show: by its number, or the one with the place where the user has just typed. */
const focus = signal(/** @type {{page?: number, caret?: number}} */ ({}));
/** The letter that is being shown as it is written. Any change ends that. */
const watched = signal(/** @type {unknown} */ (undefined));
const format = signal("pdf");
let revealed = focus.value;

const previewQuery = new Query(async (/** @type {{caret?: number, animated: boolean}} */ request) => {
	const preview = await loadPreview(request);
	const { caret } = request;
	if (request.animated) followPen(preview);
	else if (caret !== undefined && revealed !== focus.value) {
		if (caret === focus.value.caret) revealed = focus.value;
		requestAnimationFrame(() => reveal(preview.words.findLastIndex(({ start }) => start <= caret)));
	}
	return preview;
});

/** @type {Query<object, number>} */
const pageCountQuery = new Query((request) => call("POST", "page-count", request));

/** @param {File[]} files */
export function drop(files) {
	const [file] = files;
	if (files.length > 1 || !isText(file)) {
		go("capture");
		return bringIn(currentHand(), files);
	}
	return act("text", async () => {
		const text = await textOf(file);
		announce(`Took the text from ${file.name}.`, letter.revise({ text, earlier: { text } }));
	});
}

/**
 * @param {Preview} preview
 * @param {PlacedWord} word
 */
function rewriteWord({ wording }, { index, text }) {
	// An earlier click may not be on the page yet.
	const takes = { ...(letter.value.earlier.text === wording.text ? letter.value.earlier : wording).takes };
	takes[index] = (takes[index] ?? 0) + 1;
	record(`Rewrote “${text}”.`, letter.revise({ earlier: { ...wording, takes } }));
}

function rewriteAll() {
	const { text, seed } = letter.value;
	announce("Rewrote every word.", letter.revise({ seed: seed + 1, earlier: { text } }));
}

/** @param {Shown} shown */
function drawTextCard({ value, refusal, busy }) {
	const edit = (/** @type {string} */ text, /** @type {number} */ caret) =>
		batch(() => {
			focus.value = { caret };
			letter.revise(value && !busy && !refusal ? { text, earlier: value.wording } : { text });
		});
	const { name } = chosenHand();
	const captureMore = () => name.startsWith(OWN) && hands.choose(name.slice(OWN.length));
	const borrowed = value?.borrowed.length
		? html`<p id="borrowed" class="muted small">From the copybook, until you write them: ${value.borrowed.join(" ")}
			<a href="#capture" @click=${captureMore}>Capture more</a></p>`
		: nothing;
	return html`<div class="card stack text"><h2>Text</h2>${drawText(letter.value.text, unwritableIn(refusal), edit)}${borrowed}</div>`;
}

/**
 * @param {Shown} shown
 * @param {object} request
 */
function drawPager({ value }, request) {
	if (!value || (value.page === 0 && !value.more)) return nothing;
	const counted = value.more ? pageCountQuery.about("", request) : { value: value.page + 1, busy: false };
	return pager("Page", value.page, counted.busy ? undefined : counted.value, (page) => {
		focus.value = { page };
		document.getElementById("table")?.scrollTo(0, 0);
	});
}

/**
 * @param {Shown} shown
 * @param {object} request
 */
function drawStage(shown, request) {
	const { value, refusal, busy } = shown;
	const unwritten = !value || Boolean(refusal);
	const watching = watched.value === letter.value;
	const watch = () => {
		watched.value = watching ? undefined : letter.value;
		document.getElementById("table")?.scrollTo(0, 0);
	};
	const save = () => download(route`download/${format.value}`, request);
	const field = refusal?.code === "setting" ? `${settingLabel(String(refusal.details))}: ` : "";
	const waiting = busy ? "Writing…" : refusal ? "" : "Type some text, and it is written here.";
	return html`<div class="stack stage">
		<div class="row">
			<button type="button" id="retake" ?disabled=${unwritten} @click=${rewriteAll}>Rewrite all</button>
			<button type="button" id="watch" ?disabled=${unwritten} @click=${watch}>${watching ? "Show it all" : "Watch it write"}</button>
			<span class="row push">${menu({ id: "format", label: "Format" }, formatChoices(catalogue.formats), format.value, setter(format))}
				${actionButton({ id: "download", look: "primary", disabled: unwritten }, "Download", save)}</span>
		</div>
		<div class="in-sight">
			${refusal ? html`<p id="write-notice" class="notice bad" role="alert">${sentence(field + refusal.message)}</p>` : nothing}
			<div id="table" class="table" aria-busy=${busy}>
				${value ? drawSheet(value, Boolean(refusal), (word) => rewriteWord(value, word)) : html`<p class="muted">${waiting}</p>`}
			</div>
		</div>
		<div class="row">
			<p class="muted small">Choose a word to have it written again.</p>
			<span class="row push">${drawPager(shown, request)}${drawZoom()}</span>
		</div>
	</div>`;
}

/** @param {Shown} shown */
function drawOptions({ refusal }) {
	const { settings: values, seed } = letter.value;
	const set = (/** @type {string} */ name, /** @type {string} */ value) =>
		letter.revise({ settings: { ...letter.value.settings, [name]: value } });
	const settings = { values, set, refusal };
	const reseed = (/** @type {{target: HTMLInputElement}} */ { target }) =>
		target.validity.valid && letter.revise({ seed: target.valueAsNumber });
	return html`<div class="card options" @focusin=${keepInSight}>
		<details open><summary>Hand</summary>${drawHandPicker()}</details>
		<details open><summary>Pen and paper</summary><div class="fields">${drawSettings(STATIONERY, settings)}</div></details>
		<details id="style"><summary>Style</summary>${drawStyle()}</details>
		<details id="layout"><summary>Layout and output</summary>
			<p class="muted small">Lengths are millimetres. An empty field keeps its default.</p>
			<div class="fields">${drawSettings(LAYOUT, settings)}
				<label class="field" title="The same seed gives the same writing">Seed<input id="seed" type="number" min="0" max="4294967295"
					required .value=${String(seed)} @input=${reseed}></label></div>
		</details>
	</div>`;
}

/**
 * Brings a control out from under the sheet, which on a phone stays at the top.
 * @param {{target: Element}} event
 */
function keepInSight({ target }) {
	const [sheet, control] = [
		document.querySelector(".in-sight")?.getBoundingClientRect(),
		target.getBoundingClientRect(),
	];
	if (sheet && control.left >= sheet.left && control.top < sheet.bottom) scrollBy(0, control.top - sheet.bottom - 40);
}

export function draw() {
	if (!letter.loaded) return nothing;
	const request = letterRequest();
	const animated = watched.value === letter.value;
	/** @type {Shown} */
	const shown = request.text.trim()
		? previewQuery.about("", { ...request, ...focus.value, animated })
		: { busy: false };
	return html`<h1 class="unseen" tabindex="-1">Write</h1>
		<div class="write">${drawTextCard(shown)}${drawStage(shown, request)}${drawOptions(shown)}</div>`;
}
