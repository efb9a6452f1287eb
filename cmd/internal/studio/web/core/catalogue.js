import { call } from "./api.js";

/** @typedef {{name: string, help: string}} Entry */
/** @typedef {Entry & {min: number, max: number}} Feature */
/** @typedef {Entry & {choices: string[] | null, switch: boolean}} Setting */
/** @typedef {{name: string, width: number, height: number}} Sheet */
/**
 * What the libraries offer. The Go type of the same name says what the fields mean.
 * @typedef {object} Catalogue
 * @property {string} folder
 * @property {string[]} languages
 * @property {Entry[]} hands
 * @property {Feature[]} features
 * @property {Setting[]} settings
 * @property {Sheet[]} sheets
 * @property {string[]} formats
 * @property {string[]} units
 * @property {string[]} effects
 * @property {string[]} setFormats
 * @property {string[]} sources
 */

/** @type {Catalogue} */
export const catalogue = await call("GET", "catalogue");
