/** @import { Ink } from "./types.js" */
import { makeSVG } from "./dom.js";

/** @typedef {number[][]} Labels for each point of each stroke, an index into the text's code points, or NO_CHAR */
/** @typedef {{stroke: number, from: number, to: number, label: number}} Run points of one label, short of `to` */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number, strokes: Point[][]}} Figure ink in pixels */

export const NO_CHAR = -1;
const COLOURS = 6;
const MARGIN = 18;

/** @param {Ink} ink */
export const labelsOf = (ink) => ink.strokes.map(({ x, char }) => char?.slice() ?? x.map(() => NO_CHAR));

/** @param {number} label */
export const colourOf = (label) => (label === NO_CHAR ? "unused" : `hue-${label % COLOURS}`);

/** @param {Labels} labels */
export function runsOf(labels) {
	/** @type {Run[]} */
	const runs = [];
	for (const [stroke, row] of labels.entries()) {
		for (let from = 0, to = 1; from < row.length; from = to++) {
			while (row[to] === row[from]) to++;
			runs.push({ stroke, from, to, label: row[from] });
		}
	}
	return runs;
}

/**
 * Scales ink to fit a box.
 * @param {Ink} ink
 * @param {{width: number, height: number}} room
 * @returns {Figure}
 */
export function figureOf(ink, room) {
	const span = (/** @type {number[]} */ values) => {
		const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
		return [low, values.reduce((a, b) => Math.max(a, b), low) - low || 1e-9];
	};
	const [left, width] = span(ink.strokes.flatMap(({ x }) => x));
	const [top, height] = span(ink.strokes.flatMap(({ y }) => y));
	const scale = Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);

	const strokes = ink.strokes.map(({ x, y }) =>
		x.map((_, i) => ({ x: MARGIN + scale * (x[i] - left), y: MARGIN + scale * (y[i] - top) })),
	);
	return { width: scale * width + 2 * MARGIN, height: scale * height + 2 * MARGIN, strokes };
}

/**
 * Draws a run up to the first point of the next, so that no gap shows.
 * @param {Figure} figure
 * @param {Run} run
 */
export function drawRun(figure, { stroke, from, to, label }) {
	const points = figure.strokes[stroke].slice(from, to + 1).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
	return makeSVG("path", { d: `M${points.join(" ")}h.1`, class: `run ${colourOf(label)}` });
}

/**
 * Returns the letters of a text, each with its label. Combining accents go with the letter before them.
 * @param {string} text
 */
export function lettersOf(text) {
	let next = 0;
	return (text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []).map((char) => {
		const label = next;
		next += [...char].length;
		return { char, label };
	});
}
