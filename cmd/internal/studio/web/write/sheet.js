/** @import { PlacedWord, Preview } from "../core/preview.js" */
import { rove } from "../core/widgets.js";
import { html, signal } from "../libraries/index.js";

/** The sheet is shown whole, as wide as the table, or large enough for a finger to pick a word. */
const zoom = signal(/** @type {"whole" | "wide" | "large"} */ ("wide"));

/** Below this many pixels to a millimetre, lines are too close for a finger. */
const FINGER_SCALE = 4;

/**
 * Draws a page, with a button over each word.
 * @param {Preview} preview
 * @param {boolean} stale
 * @param {(word: PlacedWord) => void} rewrite
 */
export function drawSheet({ image, width, height, words }, stale, rewrite) {
	const drawWord = (/** @type {PlacedWord} */ word, /** @type {number} */ i) => {
		const [left, top, wide, high] = word.box.map((length, k) => (100 * length) / (k % 2 ? height : width));
		const style = `left:${left + wide / 2}%;top:${top + high / 2}%;width:${wide}%;height:${high}%`;
		const press = () => {
			const tooSmall = matchMedia("(pointer: coarse)").matches && image.clientWidth / width < FINGER_SCALE;
			if (!tooSmall || zoom.value === "large") return rewrite(word);
			zoom.value = "large";
			reveal(i);
		};
		return html`<button type="button" tabindex=${i === 0 ? 0 : -1} aria-label=${word.text} .style=${style} @click=${press}></button>`;
	};
	return html`<div id="sheet" class="${zoom.value} ${stale ? "stale" : ""}" .style=${`--width:${width};--height:${height}`}>
		${image}
		<div id="words" role="toolbar" aria-label="Words. Choose one to write it again." @keydown=${rove}>${words.map(drawWord)}</div>
	</div>`;
}

export function drawZoom() {
	const levels = /** @type {const} */ (["whole", "wide", "large"]);
	const drawStep = (/** @type {number} */ step, /** @type {string} */ id, /** @type {string} */ label) => {
		const level = levels[levels.indexOf(zoom.value) + step];
		const press = () => {
			zoom.value = level;
		};
		return html`<button type="button" id=${id} aria-label=${label} title=${label} ?disabled=${!level} @click=${press}>${step < 0 ? "−" : "+"}</button>`;
	};
	return [drawStep(-1, "zoom-out", "Show more of the page"), drawStep(1, "zoom-in", "Enlarge the page")];
}

/**
 * Scrolls to a word. Only the table moves, where scrollIntoView would take the page away from the user's typing.
 * @param {number} position among the page's words
 */
export function reveal(position) {
	const [table, word] = [document.getElementById("table"), document.getElementById("words")?.children[position]];
	if (!table || !word) return;
	const [box, view] = [word.getBoundingClientRect(), table.getBoundingClientRect()];
	if (box.top < view.top || box.bottom > view.bottom) table.scrollTop += box.top - view.top - view.height / 2;
	if (box.left < view.left || box.right > view.right) table.scrollLeft += box.left - view.left - view.width / 3;
}

/**
 * Keeps the word that is being written in sight, for as long as the animated page is shown.
 * @param {Preview} preview
 */
export function followPen({ image, words }) {
	const start = performance.now();
	let shown = -1;
	const follow = () => {
		const position = words.findLastIndex(({ time }) => time <= performance.now() - start);
		if (position !== shown) reveal(position);
		shown = position;
		if (image.isConnected && position < words.length - 1) requestAnimationFrame(follow);
	};
	requestAnimationFrame(follow);
}
