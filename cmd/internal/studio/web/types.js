// What the server sends and takes. The Go types of the same names say what the fields mean.

/** @typedef {{x: number[], y: number[], char?: number[]}} CutStroke */
/** @typedef {{text: string, locked?: boolean, strokes: CutStroke[]}} Ink */
/** @typedef {{id: string, ink: Ink, doubt: string}} CutSample */
/** @typedef {{total: number, doubtful: number, matching: number, samples: CutSample[]}} Review */

/** @typedef {{words: number, prompts: string[], chars: Record<string, number>, pairs: number, commonPairs: number}} Progress */

/** @typedef {{name: string, help: string}} Entry */
/** @typedef {Entry & {min: number, max: number}} Feature */
/** @typedef {Entry & {choices: string[] | null, switch: boolean}} Setting */
/**
 * @typedef {object} Catalogue
 * @property {string} folder
 * @property {string[]} alphabets
 * @property {Entry[]} hands
 * @property {Feature[]} features
 * @property {Setting[]} settings
 * @property {string[]} formats
 */

/**
 * @typedef {object} Letter
 * @property {string} text
 * @property {string} hand
 * @property {Record<string, string>} settings
 * @property {Record<string, number>} [controls]
 * @property {number} [take]
 * @property {Record<number, number>} [takes]
 * @property {number} [page]
 * @property {number} [caret]
 * @property {boolean} [animated]
 */

/** @typedef {{index: number, start: number, text: string, box: [number, number, number, number]}} PlacedWord */
/**
 * @typedef {object} Preview
 * @property {string} svg
 * @property {number} width
 * @property {number} height
 * @property {PlacedWord[]} words
 * @property {number} page
 * @property {boolean} more
 * @property {string} borrowed
 * @property {Record<string, number>} style
 */

/** @typedef {{picture: string, misfit: boolean}} Reference */
/** @typedef {{score: number, decision: "genuine" | "forgery" | "unknown"}} Result */
/** @typedef {Result & {matchers: Record<string, number>, replay: boolean, explanation: string}} Verdict */
/** @typedef {Result & {title: string, help: string, picture: string, problem: string}} Trial */

export {};
