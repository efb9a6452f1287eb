/** @import { Box } from "../core/preview.js" */
import { call, route } from "../core/api.js";
import { drawBoard } from "../core/boxes.js";
import { ask } from "../core/dialog.js";
import { formOf } from "../core/files.js";
import { html, signal } from "../libraries/index.js";

/** @typedef {{page: number, left: number, top: number, width: number, height: number}} Place in the pixels of the upright picture */

/**
 * Shows a picture with what was taken for its signature, and has the user mark that instead.
 * @param {File} file
 * @param {{found?: Place, note?: string}} before
 * @param {(region: string) => unknown} use is given the region as the server takes it
 */
export async function askForRegion(file, { found, note = "" }, use) {
	const page = found?.page ?? 1;
	/** @type {{picture: string, width: number, height: number}} */
	const { picture, width, height } = await call("POST", route`picture?page=${page}`, formOf([file]));
	/** @type {Box} */
	const first = found
		? [found.left, found.top, found.width, found.height]
		: [width / 4, height / 3, width / 2, height / 3];
	const region = signal(first);
	const mark = (/** @type {Box} */ box) => {
		region.value = box;
	};
	const image = html`<img src=${picture} alt=${file.name} draggable="false">`;
	ask({
		title: `Where is the signature in ${file.name}?`,
		large: true,
		body: () => html`<p class="muted small">${note} Drag a box round the signature, or move this one and its corner.</p>
			${drawBoard({
				picture: image,
				width,
				height,
				items: [{ key: "signature", box: region.value, label: "Signature" }],
				chosen: "signature",
				move: (_, box) => mark(box),
				add: mark,
				fingerDraws: true,
			})}`,
		confirm: "Use this part",
		run: () => use(JSON.stringify([...region.value.map(Math.round), page])),
	});
}
