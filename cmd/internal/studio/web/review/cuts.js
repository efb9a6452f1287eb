/** @typedef {{x: number[], y: number[], char?: number[]}} CutStroke */
/** @typedef {{text: string, locked?: boolean, pen?: unknown, strokes: CutStroke[]}} Ink */
/** @typedef {{id: string, version: string, ink: Ink, doubt: string}} CutSample */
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
 * Returns the SVG path of a run, up to the first point of the next, so that no gap shows.
 * @param {Figure} figure
 * @param {Run} run
 */
export function pathOf(figure, { stroke, from, to }) {
	const points = figure.strokes[stroke].slice(from, to + 1).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
	return `M${points.join(" ")}h.1`;
}

const graphemes = new Intl.Segmenter();

/**
 * Returns the letters of a text, each with its label.
 * @param {string} text
 */
export function lettersOf(text) {
	let next = 0;
	return [...graphemes.segment(text)].map(({ segment: char }) => {
		const label = next;
		next += [...char].length;
		return { char, label };
	});
}

/**
 * Carries labels over to an edited text. Letters before and after the edit keep their ink, and those that it brings
 * take the ink of those that it replaces, in order.
 * @param {Labels} labels
 * @param {string} before
 * @param {string} after
 */
export function relabel(labels, before, after) {
	const [old, now] = [before, after].map((text) => lettersOf(text).filter(({ char }) => char.trim()));
	const shorter = Math.min(old.length, now.length);
	let [head, tail] = [0, 0];
	while (head < shorter && old[head].char === now[head].char) head++;
	while (head + tail < shorter && old.at(-1 - tail)?.char === now.at(-1 - tail)?.char) tail++;
	const heirOf = (/** @type {number} */ i) => {
		if (i >= old.length - tail) return now[i + now.length - old.length];
		return i < head ? now[i] : now.slice(0, now.length - tail)[i];
	};
	const heirs = new Map(old.map(({ label }, i) => [label, heirOf(i)?.label]));
	return labels.map((row) => row.map((label) => heirs.get(label) ?? NO_CHAR));
}
