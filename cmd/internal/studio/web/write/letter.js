/** @import { Wording } from "../core/preview.js" */
import { catalogue } from "../core/catalogue.js";
import { hands, OWN } from "../core/chooser.js";
import { recall } from "../core/memory.js";
import { mergeFields, mergeText, same } from "../core/merge.js";
import { record } from "../core/messages.js";
import { Note } from "../core/note.js";
import { capitalise } from "../core/wording.js";

const EXAMPLE = `Dear Robin,

Thank you for the lovely parcel. The quince jelly is already half gone, and the book has kept me up far too late.

Come and see us in June, when the garden is at its best.

With love,
Alex`;

/** @typedef {{controls?: Record<string, number>, blend?: string, share?: number}} Style */
/**
 * What the user has set in the Write view.
 * @typedef {object} Letter
 * @property {string} text
 * @property {Wording} earlier the text as it last stood on the page, whose words keep their writing in this one
 * @property {number} seed
 * @property {string} hand empty until the user picks one
 * @property {Record<string, boolean>} invented the virtual writers on offer
 * @property {Record<string, Style>} styles by hand
 * @property {Record<string, string>} settings
 */

/** A letter that the browser holds from before letters were kept in the studio's folder. */
const inBrowser = recall("letter", {
	text: EXAMPLE,
	settings: { page: "a5", "paper-colour": "cream" },
});

/** @type {Letter} */
const FIRST = {
	text: inBrowser.text,
	earlier: { text: inBrowser.text },
	seed: 1,
	hand: "",
	invented: {},
	styles: {},
	settings: inBrowser.settings,
};

export const letter = new Note("letter", FIRST, (base, mine, theirs) => ({
	...mergeFields(base, mine, theirs),
	text: mergeText(base.text, mine.text, theirs.text),
	earlier: same(base.earlier, mine.earlier) ? theirs.earlier : mine.earlier,
}));

/** @typedef {{name: string, label: string, help: string, version?: string}} Offer */

/**
 * Lists the user's hands, the bundled ones and the invented ones.
 * @returns {Offer[]}
 */
export function offeredHands() {
	const own = hands.all.filter(({ empty }) => !empty);
	const invented = Object.keys(letter.value.invented);
	return [
		...own.map(({ id, name, version }) => ({ name: OWN + id, label: name, help: "your own hand", version })),
		...catalogue.hands.map((hand) => ({ ...hand, label: capitalise(hand.name) })),
		...invented.map((name, i) => ({ name, label: `Invented ${i + 1}`, help: `a virtual writer, ${name}` })),
	];
}

/** Returns the hand that the user picked, if it still exists, or else their own, or else the first. */
export function chosenHand() {
	const offered = offeredHands();
	const named = (/** @type {string} */ wanted) => offered.find(({ name }) => name === wanted);
	return named(letter.value.hand) ?? named(OWN + hands.current?.id) ?? offered[0];
}

/** @param {string} hand */
export function chooseHand(hand, change = {}) {
	if (hand !== letter.value.hand) record("Changed the hand.", letter.revise({ ...change, hand }));
}

/** Returns the chosen hand's style, without a blend with a hand that has gone. */
export function chosenStyle() {
	const { controls = {}, blend = "", share = 0.5 } = letter.value.styles[chosenHand().name] ?? {};
	return { controls, blend: offeredHands().some(({ name }) => name === blend) ? blend : "", share };
}

/**
 * Returns a function that undoes the change.
 * @param {Style} change
 */
export function restyle(change) {
	const { name } = chosenHand();
	const { styles } = letter.value;
	return letter.revise({ hand: name, styles: { ...styles, [name]: { ...styles[name], ...change } } });
}

/** Returns the chosen hand as the server takes it. Its versions are there to tell one request from another. */
export function styledHand() {
	const { name } = chosenHand();
	const { controls, blend, share } = chosenStyle();
	const versions = offeredHands().flatMap((hand) => ([name, blend].includes(hand.name) ? [hand.version] : []));
	return { hand: blend ? `${name}+${blend}@${share}` : name, controls, versions };
}

/** Returns the letter as the server takes it. */
export function letterRequest() {
	const { text, earlier, seed } = letter.value;
	const settings = Object.fromEntries(Object.entries(letter.value.settings).filter(([, value]) => value !== ""));
	return { ...styledHand(), text, earlier, seed, settings: { page: "crop", ...settings } };
}
