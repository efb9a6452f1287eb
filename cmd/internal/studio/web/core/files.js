import { html, nothing } from "../libraries/index.js";
import { call, fetchFile, tracked } from "./api.js";
import { complain } from "./messages.js";

/**
 * Draws a button that opens the file picker.
 * @param {{id: string, look?: string, accept?: string, camera?: boolean, single?: boolean, busy?: boolean, disabled?: boolean}} picker
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 */
export function filePicker({ id, look = "", accept, camera, single, busy = false, disabled }, label, take) {
	const picked = (/** @type {{target: HTMLInputElement}} */ { target }) => {
		const files = [...(target.files ?? [])];
		target.value = ""; // so that the same file can be chosen again
		if (files.length > 0) take(files);
	};
	return html`<button type="button" class=${look} ?disabled=${disabled} aria-busy=${busy}
			@click=${() => document.getElementById(id)?.click()}>${label}</button>
		<input id=${id} type="file" hidden ?multiple=${!single && !camera} accept=${accept ?? nothing}
			capture=${camera ? "environment" : nothing} @change=${picked}>`;
}

/**
 * Returns the files that were dropped, with a folder standing for the files in it.
 * @param {DataTransfer} transfer
 */
export function droppedFiles(transfer) {
	// The items can be read only during the event.
	const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
	return tracked(async () => {
		const found = items.map(({ entry, file }) => (entry?.isDirectory ? filesUnder(entry) : (file ?? [])));
		const files = (await Promise.all(found).catch(() => [])).flat();
		if (files.length === 0) complain("that folder has no files that can be read; drop the files themselves");
		return files;
	});
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
	if (/^(\.|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) return [];
	if (entry.isFile)
		return [await new Promise((take, fail) => /** @type {FileSystemFileEntry} */ (entry).file(take, fail))];
	const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
	/** @type {FileSystemEntry[]} */
	const entries = [];
	for (;;) {
		/** @type {FileSystemEntry[]} */
		const batch = await new Promise((take, fail) => reader.readEntries(take, fail));
		if (batch.length === 0) break;
		entries.push(...batch);
	}
	entries.sort((a, b) => a.name.localeCompare(b.name));
	return (await Promise.all(entries.map(filesUnder))).flat();
}

/**
 * @param {File[]} files
 * @param {Record<string, string>} [fields]
 */
export function formOf(files, fields = {}) {
	const form = new FormData();
	for (const file of files) form.append("file", file);
	for (const [name, value] of Object.entries(fields)) form.set(name, value);
	return form;
}

/**
 * Saves the server's answer as a file.
 * @param {string} path
 * @param {unknown} [body]
 */
export async function download(path, body) {
	save(await fetchFile(body ? "POST" : "GET", path, body));
}

/** @param {File} file */
export function save(file) {
	const href = URL.createObjectURL(file);
	Object.assign(document.createElement("a"), { href, download: file.name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @typedef {{id: string, name: string}} Upload a file that the studio keeps for as long as a note mentions it */

/**
 * @param {File[]} files
 * @returns {Promise<Upload[]>}
 */
export const keep = (files) => call("POST", "uploads", formOf(files));

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export const textOf = (file) => call("POST", "text", formOf([file]));

/** @param {File} file */
export const isText = ({ name }) => /\.(txt|text|md)$/i.test(name);

/** @param {File} file */
export const isPicture = ({ name, type }) =>
	/^image\/(?!svg)/.test(type) || /\.(jpe?g|png|tiff?|webp|gif|bmp|hei[cf]|pdf)$/i.test(name);

export const PICTURES = "image/*,.pdf,.tif,.tiff";
