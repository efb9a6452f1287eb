/** @import { Design, Field } from "./layout.js" */
import { call, Refusal } from "../core/api.js";
import { isPicture, keep } from "../core/files.js";
import { act, announce } from "../core/messages.js";
import { nameFiles } from "../core/wording.js";
import { design, newKey } from "./layout.js";

/**
 * Takes a layout, a form to write on, a spreadsheet, or any of them together.
 * @param {File[]} files
 */
export const openFiles = (files) =>
	act(`form-files ${files[0].name}`, async () => {
		const uploads = await keep(files);
		const first = (/** @type {(file: File) => boolean} */ is) => uploads[files.findIndex(is)];
		const toml = first(({ name }) => /\.toml$/i.test(name));
		const table = first(({ name }) => /\.(csv|tsv|xlsx?|xlsm|ods)$/i.test(name));
		const background = first(isPicture);
		if (!toml && !table && !background) {
			throw new Refusal(
				`${nameFiles(files)} cannot be used here; drop a form as a picture or PDF, a CSV or xlsx spreadsheet, or a .toml layout`,
			);
		}
		await design.ready();
		/** @type {Partial<Design>} */
		const change = table ? { table, columns: await call("POST", "form/columns", table) } : {};
		if (toml) {
			const others = uploads.filter((upload) => upload !== toml && upload !== table);
			/** @type {{field: Field[]}} */
			const { field, ...top } = await call("POST", "form/open", {
				file: toml,
				files: [...others, ...design.value.files],
			});
			const fields = Object.fromEntries(field.map((each) => [newKey(), each]));
			Object.assign(change, { top, fields, files: [...others, ...design.value.files] });
		} else if (background) {
			const { page: _page, width: _width, landscape: _landscape, ...kept } = design.value.top;
			const top = { ...kept, background: background.name };
			await call("POST", "form/sheet", { layout: top, files: [background] });
			Object.assign(change, {
				top,
				files: [background, ...design.value.files.filter(({ name }) => name !== kept.background)],
			});
		}
		announce(`Opened ${nameFiles(files)}.`, design.revise(change));
	});
