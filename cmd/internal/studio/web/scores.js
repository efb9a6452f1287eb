/** @import { Result, Trial, Verdict } from "./types.js" */
import { labelOf, make } from "./dom.js";
import { sentence } from "./feedback.js";

/** The score at either end of a gauge. */
const FULL_SCALE = 12;

const DECISIONS = {
	genuine: { title: "Genuine", tone: "good", advice: "It is more like the signer’s own than like a forgery." },
	unknown: { title: "Too close to call", tone: "warn", advice: "Sign again, or add more references." },
	forgery: { title: "Forgery", tone: "bad", advice: "If it was the signer, try again with the same pen and pace." },
};

/** @type {Record<string, string | undefined>} */
const MATCHER_LABELS = { dtw: "Time warping", hmm: "Markov model", global: "Overall form", kinematic: "Movement" };

/** @param {number} score */
const signed = (score) => `${score < 0 ? "−" : "+"}${Math.abs(score).toFixed(1)}`;

/**
 * Draws a score as a bar from the middle: left for a forgery, right for genuine.
 * @param {string} label
 * @param {number} score
 */
function drawGauge(label, score) {
	const bar = make("span", { className: score < 0 ? "bad" : "good" });
	bar.style.width = `${50 * Math.min(1, Math.abs(score) / FULL_SCALE)}%`;
	const track = make("span", { className: "track" }, bar);
	return make("div", { className: "gauge small" }, make("span", {}, label), track, make("span", {}, signed(score)));
}

/** @param {Verdict} verdict */
export function drawVerdict({ score, decision, matchers, replay, explanation }) {
	const { title, tone, advice } = DECISIONS[decision];
	const gauges = Object.entries(matchers)
		.filter(([name]) => name !== "fusion")
		.map(([name, value]) => drawGauge(MATCHER_LABELS[name] ?? labelOf(name), value));
	const summary = make(
		"div",
		{ className: "stack" },
		make("h2", { className: `decision ${tone}` }, title, make("span", {}, signed(score))),
		make("p", {}, advice),
		make(
			"p",
			{ className: "notice warn" },
			replay ? "This is a copy of a reference, so its score proves nothing." : "",
		),
		make("div", {}, make("h3", { className: "small" }, "What each test says alone"), ...gauges),
		make("p", { className: "muted small" }, "Scores are log-odds: 0 is even, and each +2.3 is ten times the odds."),
	);
	const alt = "The signature beside the references, marked where it departs from them";
	return [summary, make("img", { className: "paper", src: explanation, alt })];
}

/**
 * @param {string} heading
 * @param {Trial[]} trials
 */
export function drawTrials(heading, trials) {
	const scored = trials.filter(({ problem }) => !problem);
	const accepted = scored.filter(({ decision }) => decision === "genuine");
	return [
		make("h3", { className: "small" }, `${heading}: ${accepted.length} of ${scored.length} accepted`),
		make("div", { className: "tiles" }, ...trials.map(drawTrial)),
	];
}

/** @param {Trial} trial */
function drawTrial(trial) {
	const { title, help, picture, problem } = trial;
	const caption = make("span", { className: "caption" }, make("strong", {}, title), problem ? "" : drawBadge(trial));
	const note = make("span", { className: "note" }, problem ? sentence(problem) : help);
	return make(
		"figure",
		{ className: "tile paper" },
		problem ? "" : make("img", { src: picture, alt: "" }),
		caption,
		note,
	);
}

/** @param {Result} result */
function drawBadge({ score, decision }) {
	const outcome = { genuine: "Accepted", unknown: "Unsure", forgery: "Rejected" }[decision];
	return make("span", { className: `badge ${DECISIONS[decision].tone}` }, `${outcome} ${signed(score)}`);
}
