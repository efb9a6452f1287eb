/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Turns a name such as felt-tip into a label.
 * @param {string} name
 */
export const labelOf = (name) => capitalise(name.replaceAll("-", " "));

/**
 * Makes a sentence of the server's message. One that opens with a file's name keeps its case.
 * @param {string} message
 */
export const sentence = (message) =>
	(/^\S+\.\w/.test(message) ? message : capitalise(message)) + (/[.?]$/.test(message) ? "" : ".");

/** @param {{name: string}[]} files */
export const nameFiles = (files) => (files.length === 1 ? files[0].name : plural(files.length, "file"));
