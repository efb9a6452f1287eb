/** @import { Box } from "../core/preview.js" */
import { placeOn, shifted } from "../core/boxes.js";
import { html, nothing } from "../libraries/index.js";
import { addField, design, KINDS } from "./layout.js";

/** @typedef {{width: number, height: number, number: number}} Sheet its sides in millimetres, and its number from 1 */

/** How far a click may slip, in pixels. */
const SLIP = 6;

/**
 * Rounds a box to half millimetres, towards its top left.
 * @param {Box} box
 */
export const rounded = (box) => /** @type {Box} */ (box.map((length) => Math.floor(2 * length + 1e-6) / 2));

/**
 * Adds a field about a place or, without one, below the others.
 * @param {Sheet} sheet
 * @param {keyof typeof KINDS} kind
 * @param {string | undefined} column that it writes
 * @param {{x: number, y: number}} [middle]
 */
function place(sheet, kind, column, middle) {
	const { size, keys } = KINDS[kind];
	const [width, height] = [Math.min(size[0], 0.85 * sheet.width), Math.min(size[1], 0.85 * sheet.height)];
	const others = Object.values(design.value.fields).filter((field) => (field.sheet ?? 1) === sheet.number);
	const below = Math.max(10, ...others.map(({ box }) => box[1] + box[3])) + 6;
	const [left, top] = middle ? [middle.x - width / 2, middle.y - height / 2] : [0.075 * sheet.width, below];
	const box = rounded(shifted(sheet, [0, 0, width, height], left, top));
	const field = {
		kind,
		box,
		...keys,
		...(column && { text: `{{${column}}}` }),
		...(sheet.number > 1 && { sheet: sheet.number }),
	};
	addField(field, column ?? kind);
}

/**
 * Draws a button that adds a field where it is dragged to, or at a click wherever there is room.
 * @param {Sheet} sheet
 * @param {keyof typeof KINDS} kind
 * @param {string} [column]
 */
function drawChip(sheet, kind, column) {
	const press = (/** @type {PointerEvent & {currentTarget: HTMLElement}} */ start) => {
		const chip = start.currentTarget;
		delete chip.dataset.dragged;
		chip.setPointerCapture(start.pointerId);
		chip.onpointermove = (event) => {
			const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
			if (Math.hypot(dx, dy) > SLIP) chip.dataset.dragged = "";
			if ("dragged" in chip.dataset) chip.style.translate = `${dx}px ${dy}px`;
		};
		chip.onpointerup = chip.onpointercancel = (event) => {
			chip.onpointermove = chip.onpointerup = chip.onpointercancel = null;
			chip.style.translate = "";
			const board = document.elementFromPoint(event.clientX, event.clientY)?.closest(".board");
			if (board && event.type === "pointerup") place(sheet, kind, column, placeOn(sheet, board, event));
		};
	};
	const click = (/** @type {MouseEvent & {currentTarget: HTMLElement}} */ { currentTarget, detail }) => {
		if (detail === 0 || !("dragged" in currentTarget.dataset)) place(sheet, kind, column);
	};
	return html`<button type="button" value=${column ?? kind} @pointerdown=${press} @click=${click}>${column ?? KINDS[kind].label}</button>`;
}

/** @param {Sheet} sheet */
export function drawPalette(sheet) {
	const kinds = /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS));
	const { columns } = design.value;
	return html`<div id="kinds" class="row palette"><span class="muted small">Drag onto the sheet</span>${kinds.map((kind) => drawChip(sheet, kind))}</div>
		${
			columns.length > 0
				? html`<div id="columns" class="row palette"><span class="muted small">Or a column</span>${columns.map((column) => drawChip(sheet, "line", column))}</div>`
				: nothing
		}`;
}
