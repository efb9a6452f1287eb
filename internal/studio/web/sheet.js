/** @import { Preview } from "./types.js" */
import { find, make, part, rove, showSVG } from "./dom.js";
import { letter, revise } from "./letter.js";

const sheet = part("sheet");
const words = part("words");

/**
 * Shows a page, with a button over each word.
 * @param {Preview} preview
 */
export async function showSheet({ svg, width, height, words: placed }) {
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
}

rove(words);
