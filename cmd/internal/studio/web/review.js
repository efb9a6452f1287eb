/** @import { CutSample, Review } from "./types.js" */
import { call, coalesced, download, route } from "./api.js";
import { hands } from "./chooser.js";
import { colourOf, drawRun, figureOf, labelsOf, lettersOf, NO_CHAR, runsOf } from "./cuts.js";
import { button, input, make, makeSVG, part, plural } from "./dom.js";
import { edit, editor } from "./editor.js";
import { act, attempt } from "./feedback.js";

const BATCH = 24;
/** A sample with more characters than this takes two columns. */
const LONGEST_SHORT = 16;

const grid = part("samples");
const summary = part("review-summary");
const filter = input("review-filter");
const notice = part("failure");
let count = BATCH;

export async function show() {
	void refresh(); // learning may take seconds, and must not hold up the other views
}

const refresh = coalesced(() =>
	attempt(notice, async () => {
		grid.ariaBusy = "true";
		if (!grid.hasChildNodes()) summary.textContent = "Cutting your samples into letters…";
		const path = hands.path + route`/cuts?count=${count}&text=${filter.value}`;
		/** @type {Promise<Review>} */
		const cutting = call("GET", path);
		const review = await cutting.finally(() => grid.removeAttribute("aria-busy"));
		part("review-empty").hidden = review.total > 0;
		part("review-tools").hidden = review.total === 0;
		button("more-samples").hidden = review.samples.length >= review.matching;
		summary.textContent = summarise(review);
		// The focus keeps its place in the order, which after a correction is the next sample to check.
		const focused = [...grid.children].findIndex((tile) => tile.matches(":focus"));
		const tiles = review.samples.map(drawTile);
		grid.replaceChildren(...tiles);
		tiles[Math.min(focused, tiles.length - 1)]?.focus();
	}),
);

/** @param {Review} review */
function summarise({ total, doubtful, matching }) {
	if (matching === 0) return `No sample contains “${filter.value}”. Try fewer letters.`;
	if (matching < total) return `${matching} of ${plural(total, "sample")}`;
	return `${plural(total, "sample")}, ${doubtful > 0 ? `${doubtful} to check` : "none doubtful"}`;
}

/** @param {CutSample} sample */
function drawTile(sample) {
	const { ink, doubt } = sample;
	const figure = figureOf(ink, { width: 400, height: 200 });
	const runs = runsOf(labelsOf(ink));
	const picture = makeSVG("svg", { viewBox: `0 0 ${figure.width} ${figure.height}`, "aria-hidden": "true" });
	picture.append(...runs.map((run) => drawRun(figure, run)));
	const inked = new Set(runs.map(({ label }) => label));
	const letters = lettersOf(ink.text).map(({ char, label }) =>
		make("span", { className: colourOf(inked.has(label) || char === " " ? label : NO_CHAR) }, char),
	);
	const caption = make("span", { className: "caption" }, make("span", { className: "letters" }, ...letters));
	if (doubt) caption.append(make("span", { className: "badge warn" }, "Check"));
	else if (ink.locked) caption.append(make("span", { className: "badge good" }, "Confirmed"));
	const className = `tile paper${ink.text.length > LONGEST_SHORT ? " long" : ""}`;
	return make("button", { type: "button", className, onclick: () => edit(sample) }, picture, caption);
}

editor.addEventListener("change", refresh);
filter.oninput = refresh;
button("more-samples").onclick = () => {
	count += 2 * BATCH;
	void refresh();
};
act(button("save-samples"), notice, () => download(`${hands.path}/samples`, hands.name));
act(button("save-hand"), notice, () => download(`${hands.path}/hand`, hands.name));
