/** @import { Upload } from "../core/files.js" */
/** @import { Box } from "../core/preview.js" */
import { record } from "../core/messages.js";
import { Note } from "../core/note.js";
import { signal } from "../libraries/index.js";

/** @typedef {{name: string, kind?: string, box: Box, sheet?: number, text?: string} & Record<string, unknown>} Field as in a layout file */
/**
 * What the user has made in the Forms view.
 * @typedef {object} Design
 * @property {Record<string, unknown>} top the layout file's keys outside its fields
 * @property {Record<string, Field>} fields by a key that outlasts renaming
 * @property {Upload[]} files that the layout names
 * @property {Upload | null} table
 * @property {string[]} columns of the table
 * @property {number} seed
 */

/** @type {Design} */
export const BLANK = { top: { page: "a5" }, fields: {}, files: [], table: null, columns: [], seed: 1 };

export const design = new Note("layout", BLANK);

/** The key of the field that is being edited. */
export const chosen = signal("");

/** The kinds of field, each with a new one's size in millimetres and its keys. */
export const KINDS = {
	text: { label: "Text", size: [90, 30], keys: { text: "Some text, which runs on over several lines." } },
	line: { label: "On a line", size: [70, 10], keys: { text: "On the line" } },
	comb: { label: "In cells", size: [48, 8], keys: { text: "01022030", cells: 8 } },
	tick: { label: "Tick", size: [6, 6], keys: { text: "yes" } },
	table: { label: "Table", size: [90, 27], keys: { text: "Tea | 4.50\nScones | 6.00", rows: 3, columns: [60, 30] } },
	signature: { label: "Signature", size: [55, 18], keys: { text: "Alex Moore" } },
};

export const newKey = () => `field-${Math.random().toString(36).slice(2)}`;

/**
 * @param {Omit<Field, "name">} field
 * @param {string} name to which a number is added if another field has it
 */
export function addField(field, name) {
	const { fields } = design.value;
	const taken = (/** @type {string} */ wanted) =>
		Object.values(fields).some((other) => other.name.toLowerCase() === wanted.toLowerCase());
	let free = name;
	for (let number = 2; taken(free); number++) free = `${name} ${number}`;
	const key = newKey();
	record(
		`Added the field “${free}”.`,
		design.revise({ fields: { ...fields, [key]: /** @type {Field} */ ({ name: free, ...field }) } }),
	);
	chosen.value = key;
}

/**
 * Returns a function that undoes the change.
 * @param {string} key
 * @param {Partial<Field>} change
 */
export function reviseField(key, change) {
	const { fields } = design.value;
	return design.revise({ fields: { ...fields, [key]: { ...fields[key], ...change } } });
}

/** Returns the layout as the server takes it. */
export function layoutRequest() {
	const { top, fields, files } = design.value;
	return { layout: { ...top, field: Object.values(fields) }, files };
}
