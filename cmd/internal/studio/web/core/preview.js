import { call } from "./api.js";
import { imageOf } from "./widgets.js";

/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{index: number, start: number, text: string, box: Box, time: number}} PlacedWord */
/** @typedef {{text: string, keys?: unknown[], takes?: Record<number, number>}} Wording */
/**
 * One page of a letter. The Go type of the same name says what the fields mean.
 * @typedef {object} Preview
 * @property {HTMLImageElement} image
 * @property {number} width
 * @property {number} height
 * @property {PlacedWord[]} words
 * @property {Wording} wording
 * @property {number} page
 * @property {boolean} more
 * @property {string[]} borrowed
 */

/**
 * @param {object} letter as the server's type of that name
 * @returns {Promise<Preview>}
 */
export async function loadPreview(letter) {
	/** @type {Preview & {svg: string}} */
	const { svg, ...preview } = await call("POST", "preview", letter);
	return { ...preview, image: await imageOf(svg, "The text, handwritten") };
}
