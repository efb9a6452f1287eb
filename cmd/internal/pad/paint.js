/** @import { Stroke } from "./pad.js" */

/** The height of a pad, in the unit of its strokes. */
export const HEIGHT = 240;

/** Each kind of pad's guide lines, from the top down. */
const GUIDES = {
	writing: [
		{ y: 66, dash: [2, 6] },
		{ y: 108, dash: [6, 6] },
		{ y: 146, dash: [] },
		{ y: 186, dash: [2, 6] },
	],
	signature: [{ y: 168, dash: [] }],
};

/** @typedef {keyof typeof GUIDES} Guides */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Guides} guides
 * @param {number} width
 */
export function paintGuides(context, guides, width) {
	const inset = 16;
	for (const { y, dash } of GUIDES[guides]) {
		context.strokeStyle = dash.length === 0 ? "#8f9cc4" : "#c3cbe0";
		context.lineWidth = 1;
		context.setLineDash(dash);
		context.beginPath();
		context.moveTo(inset, y);
		context.lineTo(width - inset, y);
		context.stroke();
	}
	context.setLineDash([]);
}

/**
 * Paints a stroke from one of its points on, wider where the pen pressed harder.
 * @param {CanvasRenderingContext2D} context
 * @param {Stroke} stroke
 */
export function paintStroke(context, { x, y, p }, from = 0) {
	context.strokeStyle = "#16236b";
	context.lineCap = "round";
	// Each point bends a curve between the middles of its two steps. The last also draws the half step to itself.
	for (let i = from; i < x.length; i++) {
		const [a, b] = [Math.max(i - 2, 0), Math.max(i - 1, 0)];
		context.lineWidth = 1 + 3 * (p?.[b] ?? 0.5);
		context.beginPath();
		context.moveTo((x[a] + x[b]) / 2, (y[a] + y[b]) / 2);
		context.quadraticCurveTo(x[b], y[b], (x[b] + x[i]) / 2, (y[b] + y[i]) / 2);
		if (i === x.length - 1) context.lineTo(x[i] + 0.01, y[i]); // a line of no length may draw nothing
		context.stroke();
	}
}
