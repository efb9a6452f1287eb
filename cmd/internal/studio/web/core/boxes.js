// Boxes on a picture, which can be drawn, moved and resized by pointer or keyboard.
/** @import { Box } from "./preview.js" */
import { html, nothing, repeat, signal } from "../libraries/index.js";

/** @typedef {{key: string, box: Box, label: string, look?: string}} Item */
/**
 * @typedef {object} Board
 * @property {unknown} picture
 * @property {number} width in the unit of the boxes
 * @property {number} height
 * @property {Item[]} items
 * @property {string} [chosen]
 * @property {(key: string) => unknown} [choose]
 * @property {(key: string, box: Box) => unknown} [move] without it, boxes stay as they are
 * @property {(box: Box) => unknown} [add] without it, none can be drawn
 * @property {boolean} [fingerDraws] a finger draws a box rather than scroll the page
 */

/** How far a click may slip, in pixels. */
const SLIP = 4;
/** The smallest side of a box, and a key's step, as shares of the picture's width. */
const SMALLEST = 0.01;
const STEP = 0.005;

/** The box under the pointer, before it is let go. One that is being drawn has no key. */
const dragged = signal(/** @type {{key?: string, box: Box} | undefined} */ (undefined));

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/**
 * Returns a box moved, or with its far corner moved, and kept on the picture.
 * @param {{width: number, height: number}} board
 * @param {Box} box
 * @param {number} dx
 * @param {number} dy
 * @param {boolean} [resize]
 * @returns {Box}
 */
export function shifted({ width, height }, [left, top, wide, high], dx, dy, resize) {
	const least = SMALLEST * width;
	if (resize) return [left, top, clamp(wide + dx, least, width - left), clamp(high + dy, least, height - top)];
	return [clamp(left + dx, 0, width - wide), clamp(top + dy, 0, height - high), wide, high];
}

/**
 * Returns where an event happened on a board's element, in the unit of its boxes.
 * @param {{width: number, height: number}} board
 * @param {Element} element
 * @param {MouseEvent} event
 */
export function placeOn({ width, height }, element, { clientX, clientY }) {
	const frame = element.getBoundingClientRect();
	return {
		x: clamp((clientX - frame.left) / frame.width, 0, 1) * width,
		y: clamp((clientY - frame.top) / frame.height, 0, 1) * height,
	};
}

/**
 * @param {Board} board
 * @param {PointerEvent & {currentTarget: HTMLElement, target: HTMLElement}} press
 */
function startDrag(board, press) {
	const element = press.currentTarget;
	const key = press.target.closest("button")?.value;
	const item = board.move && board.items.find((each) => each.key === key);
	const draws = board.add && (press.pointerType !== "touch" || board.fingerDraws);
	if (press.button !== 0 || !press.isPrimary) return;
	if (key) board.choose?.(key);
	if (!item && !draws) return;
	const start = placeOn(board, element, press);
	const resize = press.target.matches(".corner");
	element.setPointerCapture(press.pointerId);
	element.onpointermove = (event) => {
		if (!dragged.value && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLIP) return;
		const { x, y } = placeOn(board, element, event);
		const [dx, dy] = [x - start.x, y - start.y];
		dragged.value = item
			? { key, box: shifted(board, item.box, dx, dy, resize) }
			: { box: [Math.min(x, start.x), Math.min(y, start.y), Math.abs(dx), Math.abs(dy)] };
	};
	element.onpointerup = element.onpointercancel = (event) => {
		const box = event.type === "pointerup" ? dragged.value?.box : undefined;
		element.onpointermove = element.onpointerup = element.onpointercancel = null;
		dragged.value = undefined;
		if (box && item) board.move?.(item.key, box);
		else if (box && Math.min(box[2], box[3]) >= SMALLEST * board.width) board.add?.(box);
	};
}

/** @param {Board} board */
export function drawBoard(board) {
	const { picture, width, height, items, chosen, choose, move, fingerDraws } = board;
	const styleOf = (/** @type {Box} */ box) =>
		["left", "top", "width", "height"]
			.map((side, i) => `${side}:${(100 * box[i]) / (i % 2 ? height : width)}%`)
			.join(";");
	const drawItem = (/** @type {Item} */ { key, box, label, look = "" }) => {
		const press = (/** @type {KeyboardEvent} */ event) => {
			const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
			if (!step || !move) return;
			event.preventDefault();
			move(key, shifted(board, box, step[0] * STEP * width, step[1] * STEP * width, event.shiftKey));
		};
		return html`<button type="button" class="box ${look} ${move ? "movable" : ""}" value=${key} aria-pressed=${key === chosen}
			.style=${styleOf(dragged.value?.key === key ? dragged.value.box : box)} @focus=${() => choose?.(key)} @keydown=${press}>
			<span class="tag">${label}</span>${move && key === chosen ? html`<span class="corner"></span>` : nothing}</button>`;
	};
	const drawing = dragged.value && !dragged.value.key ? dragged.value.box : undefined;
	return html`<div class="board ${fingerDraws ? "drawing" : ""}" .style=${`--width:${width};--height:${height}`}
		@pointerdown=${(/** @type {Parameters<typeof startDrag>[1]} */ event) => startDrag(board, event)}>
		${picture}${repeat(items, ({ key }) => key, drawItem)}
		${drawing ? html`<span class="box" .style=${styleOf(drawing)}></span>` : nothing}
	</div>`;
}
