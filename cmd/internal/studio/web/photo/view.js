/** @import { Imported } from "../capture/imports.js" */
/** @import { Box } from "../core/preview.js" */
/** @import { Owner } from "../core/roster.js" */
/** @import { Mending, Photos } from "./photos.js" */
import { call, route } from "../core/api.js";
import { drawBoard } from "../core/boxes.js";
import { currentHand, hands } from "../core/chooser.js";
import { announce, isRunning, record, undoing } from "../core/messages.js";
import { go, place } from "../core/place.js";
import { Query } from "../core/query.js";
import { actionButton, heading, oneEach, problem, setter, withValue } from "../core/widgets.js";
import { nameFiles, plural, sentence } from "../core/wording.js";
import { html, live, nothing, repeat, signal } from "../libraries/index.js";
import { addPhotos, drawPhotoOffer, drawPhotoPickers, NO_PHOTOS, photosOf } from "./photos.js";

export const title = "Photograph";
export const under = "capture";

/** @typedef {{key: string, text: string, box: Box, picture: string}} FoundLine */
/** @typedef {{name: string, picture: string, width: number, height: number, notes: string[], lines: FoundLine[]}} Page */
/** @typedef {{key: string, page: number, text: string, box: Box, picture?: string, omitted?: boolean}} Line without a picture, it is the user's */

/** @type {Query<Pick<Photos, "files" | "text">, Page[]>} */
const pagesQuery = new Query((request) => call("POST", "photo/pages", request));
/** @type {(key: string) => Query<object, string>} */
const markedQueryOf = oneEach(() => new Query((request) => call("POST", "photo/line", request)));

const chosen = signal("");
const marking = signal(false);

/** @param {File[]} files */
export const drop = (files) => addPhotos(currentHand(), files);

/**
 * Returns a page's lines as the user has mended them, from the top.
 * @param {Page} page
 * @param {number} index
 * @param {Photos["mendings"]} mendings
 * @returns {Line[]}
 */
function linesOf(page, index, mendings) {
	const found = page.lines
		.filter(({ key }) => !mendings[key]?.box)
		.map((line) => ({ ...line, page: index, ...mendings[line.key] }));
	const marked = Object.entries(mendings).flatMap(([key, { box, ...mending }]) =>
		box && mending.page === index ? [{ key, box, page: index, text: "", ...mending }] : [],
	);
	return [...found, ...marked].sort((a, b) => a.box[1] + a.box[3] / 2 - b.box[1] - b.box[3] / 2);
}

/** @param {Line} line */
const isLearned = ({ omitted, text }) => !omitted && text.trim() !== "";

/**
 * @param {Owner} hand
 * @param {Page} page
 * @param {Line[]} lines
 * @param {number} index
 */
function drawPage(hand, page, lines, index) {
	const note = photosOf(hand.id);
	const mend = (/** @type {string} */ key, /** @type {Mending} */ change) =>
		note.revise({ mendings: { ...note.value.mendings, [key]: { ...note.value.mendings[key], ...change } } });
	const mark = (/** @type {string} */ key, /** @type {Box} */ box) => {
		const text = lines.find((line) => line.key === key)?.text ?? "";
		record("Marked a line.", mend(key, { page: index, box, text }));
		chosen.value = key;
		marking.value = false;
	};
	const drawLine = (/** @type {Line} */ line, /** @type {number} */ i) => {
		const { key, box, text, omitted = false } = line;
		const request = { files: note.value.files, text: note.value.text, line: { page: index, box } };
		const marked = line.picture ? undefined : markedQueryOf(key).about(hand.id, request);
		const picture = line.picture ?? marked?.value;
		return html`<li class="line paper ${key === chosen.value ? "chosen" : ""} ${isLearned(line) ? "" : "omitted"}" @focusin=${() => setter(chosen)(key)}>
			${picture && !marked?.refusal ? html`<div class="strip"><img src=${picture} alt="Line ${i + 1}" aria-busy=${Boolean(marked?.busy)}></div>` : problem(marked?.refusal)}
			<div class="row"><span class="muted small">${i + 1}</span>
				<textarea rows="1" aria-label="Text of line ${i + 1}" placeholder="Type what it says, or it is left out" autocapitalize="off" spellcheck="false"
					?disabled=${omitted} .value=${live(text)} @input=${withValue((typed) => mend(key, { text: typed.replaceAll("\n", " ") }))}></textarea>
				<button type="button" class="quiet small" @click=${() => mend(key, { omitted: !omitted })}>${omitted ? "Use it" : "Leave out"}</button>
			</div></li>`;
	};
	const board = drawBoard({
		picture: html`<img src=${page.picture} alt=${page.name} draggable="false">`,
		width: page.width,
		height: page.height,
		items: lines.map((line, i) => ({
			key: line.key,
			box: line.box,
			label: String(i + 1),
			look: isLearned(line) ? "" : "bad",
		})),
		chosen: chosen.value,
		choose: setter(chosen),
		move: mark,
		add: (box) => mark(`marked-${Date.now()}`, box),
		fingerDraws: marking.value,
	});
	return html`<section class="photo-page">
		<div class="stack original"><h2>${page.name}</h2>${board}
			<p class="muted small">Drag a box or its corner to mend a line. Drag round a line that was missed.</p>
			<button type="button" class="for-touch" aria-pressed=${marking.value} @click=${() => setter(marking)(!marking.value)}>Mark a missed line</button></div>
		<div class="stack">${page.notes.map((text) => html`<p class="notice warn small">${sentence(text)}</p>`)}
			<ol class="lines">${repeat(lines, ({ key }) => key, drawLine)}</ol></div>
	</section>`;
}

/**
 * @param {Owner} hand
 * @param {Line[]} lines
 */
async function learn(hand, lines) {
	const note = photosOf(hand.id);
	const { files, text } = note.value;
	const request = {
		files,
		text,
		lines: lines.map(({ picture, key, page, box, text }) => ({ key, page, text, box: picture ? null : box })),
	};
	/** @type {Imported & {failures: string[]}} */
	const learned = await call("POST", route`hands/${hand.id}/photos`, request);
	const restore = note.revise(NO_PHOTOS);
	const [failure] = learned.failures;
	const lost = failure ? ` Left out ${plural(learned.failures.length, "line")}, such as ${sentence(failure)}` : "";
	if (place.value === "photo" && currentHand().id === hand.id) go("review");
	announce(`Added ${plural(learned.added, "line")} from ${nameFiles(files)} to ${hand.name}.${lost}`, () =>
		undoing(learned)().then(restore),
	);
}

/** @param {Owner} hand */
function drawPhotos(hand) {
	const note = photosOf(hand.id);
	const { files, text, typed, mendings } = note.value;
	const { value: pages = [], refusal, busy } = pagesQuery.about(hand.id + files.map(({ id }) => id), { files, text });
	const lines = pages.map((page, i) => linesOf(page, i, mendings));
	const ready = lines.flat().filter(isLearned);
	const match = () => {
		const marked = Object.entries(mendings).filter(([, { box }]) => box);
		record("Matched the text to the lines.", note.revise({ text: typed, mendings: Object.fromEntries(marked) }));
	};
	const discard = () => announce(`Discarded ${nameFiles(files)}.`, note.revise(NO_PHOTOS));
	const key = `learn ${hand.id}`;
	const unmatched = typed !== text;
	const disabled = busy || unmatched || ready.length === 0;
	const label = isRunning(key) ? "Tracing the strokes…" : `Learn from ${plural(ready.length, "line")}`;
	return html`<div class="stack" ?inert=${isRunning(key)}>
			<div class="card stack">
				<label class="field"><h2>What the page says</h2>
					<textarea id="page-text" rows="3" spellcheck="false" .value=${live(typed)} @input=${withValue((to) => note.revise({ typed: to }))}
						placeholder="Type or paste it, with or without the line breaks. If you copied our page, leave this empty."></textarea></label>
				<div class="row"><button type="button" id="match-text" class=${unmatched ? "primary" : ""} ?disabled=${!unmatched} @click=${match}>Match it to the lines</button>
					<span class="row push">${drawPhotoPickers(hand)}<button type="button" id="discard-photos" class="danger" @click=${discard}>Discard</button></span></div>
			</div>
			${problem(refusal)}
			${busy && pages.length === 0 ? html`<p class="muted">Looking for the lines…</p>` : nothing}
			<div id="photo-pages" class="stack" aria-busy=${busy} ?inert=${busy}>${pages.map((page, i) => drawPage(hand, page, lines[i], i))}</div>
		</div>
		<div class="row finish">${actionButton({ id: "learn-photos", key, look: "primary push", disabled }, label, () => learn(hand, ready))}</div>`;
}

export function draw() {
	const hand = currentHand();
	const note = photosOf(hand.id);
	const body = note.value.files.length > 0 ? drawPhotos(hand) : drawPhotoOffer(hand);
	return html`${heading("Check the lines", "Each line should stand above exactly what it says.", hands.draw())}${note.loaded ? body : nothing}`;
}
