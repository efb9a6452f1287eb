/** @import { Owner } from "../core/roster.js" */
/** @import { CutSample } from "./cuts.js" */
import { call, route } from "../core/api.js";
import { currentHand, hands, OWN } from "../core/chooser.js";
import { download } from "../core/files.js";
import { Query } from "../core/query.js";
import { actionButton, heading, problem, withValue } from "../core/widgets.js";
import { plural } from "../core/wording.js";
import { effect, html, live, nothing, repeat, signal, svg } from "../libraries/index.js";
import { chooseHand } from "../write/letter.js";
import { colourOf, figureOf, labelsOf, lettersOf, NO_CHAR, pathOf, runsOf } from "./cuts.js";
import { drawEditor, edit, isSaving, touched } from "./editor.js";
import { drawExamples } from "./examples.js";

export { abandon as leave, press } from "./editor.js";
export const title = "Review";

/** @typedef {CutSample & {face: unknown}} Tile */
/** @typedef {{total: number, doubtful: number, matching: number, brought: boolean, samples: Tile[]}} Review */

const BATCH = 24;
/** A sample takes two columns from this many characters, and the whole row from twice as many. */
const LONG = 17;

const search = signal({ hand: "", text: "", count: BATCH });
effect(() => {
	const hand = hands.current?.id ?? "";
	if (hand !== search.peek().hand) search.value = { hand, text: "", count: BATCH };
});

const reviewQuery = new Query(async (/** @type {Owner & {text: string, count: number}} */ { id, text, count }) => {
	/** @type {Review} */
	const review = await call("GET", route`hands/${id}/cuts?count=${count}&text=${text}`);
	return { ...review, samples: review.samples.map((sample) => ({ ...sample, face: drawFace(sample) })) };
});

/** @param {CutSample} sample */
function drawFace({ ink, doubt }) {
	const figure = figureOf(ink, { width: 400, height: 200 });
	const runs = runsOf(labelsOf(ink));
	const inked = new Set(runs.map(({ label }) => label));
	const letters = lettersOf(ink.text).map(
		({ char, label }) =>
			html`<span class=${colourOf(inked.has(label) || char === " " ? label : NO_CHAR)}>${char}</span>`,
	);
	// A line that was traced from paper has its pen, and is locked before anyone has looked at it.
	const confirmed = ink.locked
		? html`<span class="badge good">${ink.pen ? "From paper" : "Confirmed"}</span>`
		: nothing;
	return html`<svg viewBox="0 0 ${figure.width} ${figure.height}" aria-hidden="true">
			${runs.map((run) => svg`<path d=${pathOf(figure, run)} class="run ${colourOf(run.label)}"/>`)}</svg>
		<span class="caption"><span class="letters">${letters}</span>${doubt ? html`<span class="badge warn">Check</span>` : confirmed}</span>`;
}

/** @param {Review} review */
function summarise({ total, doubtful, matching }) {
	if (total === 0) return "This hand came as a file. Words that you add under Capture will show here.";
	if (matching === 0) return `No sample contains “${search.value.text}”.`;
	if (matching < total) return `${matching} of ${plural(total, "sample")}`;
	return `${plural(total, "sample")}, ${doubtful > 0 ? `${doubtful} to check` : "none doubtful"}`;
}

/**
 * @param {Owner} hand
 * @param {Review} review
 * @param {boolean} busy a later review is on its way
 */
function drawReview(hand, review, busy) {
	const revise = (/** @type {Partial<typeof search.value>} */ change) => {
		search.value = { ...search.value, ...change };
	};
	const drawTile = (/** @type {Tile} */ tile) => {
		const stale = isSaving(tile) || (busy && touched.has(tile.id));
		return html`<button type="button" class="tile paper ${["", "long"][Math.floor(tile.ink.text.length / LONG)] ?? "wide"}" aria-busy=${stale}
			@click=${() => stale || edit(hand, tile)}>${tile.face}</button>`;
	};
	const save = (/** @type {string} */ what) => () => download(route`hands/${hand.id}/${what}`);
	const more = () => revise({ count: search.value.count + 2 * BATCH });
	return html`<div id="review-tools" class="row">
			<p id="review-summary" aria-live="polite" aria-busy=${busy}>${summarise(review)}</p>
			<input id="review-filter" class="push" type="search" placeholder="Find a letter or word" aria-label="Find a letter or word"
				autocapitalize="off" .value=${live(search.value.text)} @input=${withValue((text) => revise({ text }))}>
			${actionButton({ id: "save-samples", disabled: review.total === 0 }, "Download samples", save("samples"))}
			${actionButton({ id: "save-hand" }, "Download hand", save("hand"))}
			<a class="button primary" href="#write" @click=${() => chooseHand(OWN + hand.id)}>Write with it</a>
		</div>
		<div id="samples" class="tiles">${repeat(review.samples, ({ id }) => id, drawTile)}</div>
		${review.samples.length < review.matching ? html`<button type="button" id="more-samples" @click=${more}>Show more</button>` : nothing}
		${review.brought ? drawExamples(hand) : nothing}`;
}

/** @param {Owner} hand */
function drawBody(hand) {
	if (hand.empty) {
		return html`<div id="review-empty" class="card empty"><h2>Nothing to review yet</h2>
			<p class="muted">Write a few words, and their letters will show here in colour.</p>
			<a class="button primary" href="#capture">Start writing</a></div>`;
	}
	const { value, refusal, busy } = reviewQuery.about(hand.id, { ...hand, ...search.value });
	if (refusal) return problem(refusal);
	return value
		? drawReview(hand, value, busy)
		: html`<p class="muted" aria-busy="true">Cutting your samples into letters…</p>`;
}

export function draw() {
	const help = "Each letter has its own colour. The least certain samples come first: open one to correct it.";
	return html`${heading("Check the cuts", help, hands.draw())} ${drawBody(currentHand())} ${drawEditor()}`;
}
