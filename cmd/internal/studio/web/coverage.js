/** @import { Progress } from "./types.js" */
import { find, make, part, plural, rove } from "./dom.js";

/** Words for a usable hand, and for a full one. */
const USABLE = 20;
const FULL = 200;
/** The examples of a character at which its cell is darkest. */
const ENOUGH = 3;

const map = part("coverage");
rove(map);

/**
 * Builds the map of characters, once.
 * @param {string[]} alphabets
 * @param {(char: string) => void} choose
 */
export function buildCoverage(alphabets, choose) {
	if (map.hasChildNodes()) return;
	for (const alphabet of alphabets) {
		const cells = [...alphabet].map((char) =>
			make("button", { type: "button", value: char, tabIndex: -1, onclick: () => choose(char) }, char),
		);
		map.append(make("div", {}, ...cells));
	}
	map.querySelector("button")?.setAttribute("tabindex", "0");
}

/**
 * @param {Progress} progress
 * @param {string[]} alphabets the small letters first
 */
export function showCoverage({ words, chars, pairs, commonPairs }, alphabets) {
	for (const cell of map.querySelectorAll("button")) {
		const count = chars[cell.value] ?? 0;
		cell.dataset.level = String(Math.min(count, ENOUGH));
		cell.title = cell.ariaLabel = `${cell.value}: written ${plural(count, "time")}`;
	}
	const missing = (/** @type {string} */ alphabet) => [...alphabet].filter((char) => !chars[char]).length;
	const { stage, advice } = assess(words, missing(alphabets[0]), missing(alphabets.join("")));
	const goal = words < USABLE ? USABLE : FULL;
	Object.assign(find("word-progress", HTMLProgressElement), { max: goal, value: words });
	part("word-count").textContent = words < goal ? `${words} of ${goal} words` : `${words} words`;
	part("stage").textContent = stage;
	part("advice").textContent = advice;
	part("go-write").hidden = words < USABLE;
	part("pairs").textContent = `${pairs} of ${commonPairs} common letter pairs. Click a character to write it.`;
}

/**
 * Says whether to go on.
 * @param {number} words
 * @param {number} smallMissing
 * @param {number} allMissing
 */
function assess(words, smallMissing, allMissing) {
	if (words < USABLE) {
		return { stage: "Starting", advice: `${plural(USABLE - words, "word")} to go for a usable hand.` };
	}
	if (smallMissing > 0) {
		return { stage: "Nearly usable", advice: `Go on for the ${plural(smallMissing, "small letter")} still missing.` };
	}
	if (allMissing > 0) {
		const advice = `You can stop here, or go on for the ${plural(allMissing, "character")} still borrowed from the copybook.`;
		return { stage: "Usable", advice };
	}
	if (words < FULL) {
		return { stage: "Good", advice: "Every character is yours. More words add variety and better joins." };
	}
	return { stage: "Complete", advice: "That is a full hand. More words will change little." };
}
