/** @import { Letter } from "./types.js" */
import { recall, remember } from "./memory.js";

const EXAMPLE = `Dear Robin,

Thank you for the lovely parcel. The quince jelly is already half gone, and the book has kept me up far too late.

Come and see us in June, when the garden is at its best.

With love,
Alex`;

const first = {
	text: EXAMPLE,
	/** Empty until the user picks one. */
	hand: "",
	blend: "",
	share: 0.5,
	/** @type {Record<string, number>} */
	controls: {},
	/** @type {Record<string, string>} */
	settings: { page: "a5", pen: "fountain", colour: "blue-black", "paper-colour": "cream" },
	take: 0,
	/** @type {Record<number, number>} */
	takes: {},
};

/** What the user has set in the Write view. It outlasts a reload. */
export const letter = { ...first, ...recall("letter", first) };

/** Fires "change" after each call of revise. */
export const revisions = new EventTarget();

/** @param {Partial<typeof first>} change */
export function revise(change) {
	Object.assign(letter, change);
	remember("letter", letter);
	revisions.dispatchEvent(new Event("change"));
}

/**
 * Returns the letter as the server takes it.
 * @param {string} hand
 * @returns {Letter}
 */
export function requestFor(hand) {
	const { text, blend, share, controls, take, takes } = letter;
	const settings = Object.fromEntries(Object.entries(letter.settings).filter(([, value]) => value !== ""));
	return { text, hand: blend ? `${hand}+${blend}@${share}` : hand, controls, settings, take, takes };
}
