/** @import { Preview } from "./types.js" */
import { find, make, part, rove, showSVG } from "./dom.js";
import { letter, revise } from "./letter.js";

const sheet = part("sheet");
const words = part("words");

/**
 * Shows a page, with a button over each word.
 * @param {Preview} preview
 * @param {number | undefined} caret the place in the text to scroll to, in code points
 */
export async function showSheet({ svg, width, height, words: placed }, caret) {
	await showSVG(find("sheet-picture", HTMLImageElement), svg);
	sheet.style.setProperty("--width", String(width));
	sheet.style.setProperty("--height", String(height));
	sheet.hidden = false;
	// Buttons are reused, so the one that was pressed keeps the focus.
	const buttons = [...words.querySelectorAll("button")];
	for (const spare of buttons.splice(placed.length)) spare.remove();
	for (const [i, { index, text, box }] of placed.entries()) {
		const word = buttons[i] ?? words.appendChild(make("button", { type: "button", tabIndex: -1 }));
		const [left, top, wide, high] = box.map((length, k) => `${(100 * length) / (k % 2 ? height : width)}%`);
		Object.assign(word.style, { left, top, width: wide, height: high });
		word.ariaLabel = text;
		word.onclick = () => revise({ takes: { ...letter.takes, [index]: (letter.takes[index] ?? 0) + 1 } });
	}
	if (!words.querySelector('[tabindex="0"]')) words.firstElementChild?.setAttribute("tabindex", "0");
	if (caret !== undefined) reveal(words.children[placed.findLastIndex(({ start }) => start <= caret)]);
}

/**
 * Scrolls the table alone, where scrollIntoView would take the page away from the user's typing.
 * @param {Element | undefined} word
 */
function reveal(word) {
	if (!word) return;
	const table = part("table");
	const [box, view] = [word.getBoundingClientRect(), table.getBoundingClientRect()];
	if (box.top < view.top || box.bottom > view.bottom) table.scrollTop += box.top - view.top - view.height / 2;
}

rove(words);
part("zoom").onclick = () => {
	part("zoom").textContent = sheet.classList.toggle("whole") ? "Zoom in" : "Whole page";
};
