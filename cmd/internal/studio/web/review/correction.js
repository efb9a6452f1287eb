/** @import { Owner } from "../core/roster.js" */
/** @import { CutSample, Labels } from "./cuts.js" */
import { call, route } from "../core/api.js";
import { Query } from "../core/query.js";
import { signal } from "../libraries/index.js";
import { labelsOf, lettersOf, NO_CHAR, relabel } from "./cuts.js";

/**
 * A sample's transcript and cuts, which change and are undone together.
 * @typedef {object} State
 * @property {string} text
 * @property {{text: string, labels: Labels}} cuts as they were last set, with the text that they were set for
 * @property {"given" | "own" | "afresh"} source the cuts are the sample's, the user's, or to be made for the text
 */

/** One opening of the editor on a sample. Nothing in it is saved until the user says so. */
export class Correction {
	#states;
	#letter = signal(0);
	/** @type {Query<string, Labels>} */
	#recut = new Query((text) => call("POST", `${this.path}/cuts`, text));

	/**
	 * @param {Owner} hand
	 * @param {CutSample} sample
	 */
	constructor(hand, sample) {
		this.hand = hand;
		this.sample = sample;
		/** The version that saving replaces. */
		this.version = sample.version;
		this.path = route`hands/${hand.id}/samples/${sample.id}`;
		const { text, locked } = sample.ink;
		/** @type {State[]} */
		const states = [{ text, cuts: { text, labels: labelsOf(sample.ink) }, source: locked ? "own" : "given" }];
		this.#states = signal(states);
	}

	get #state() {
		return /** @type {State} */ (this.#states.value.at(-1));
	}

	get edited() {
		return this.#states.value.length > 1;
	}

	get text() {
		return this.#state.text;
	}

	/** The cuts to show. While they are not settled, the server is making them or has refused to. */
	get cuts() {
		const { text, cuts, source } = this.#state;
		const fresh = source === "afresh" && text.trim() ? this.#recut.about("", text) : undefined;
		if (fresh?.value && !fresh.busy && !fresh.refusal) return { labels: fresh.value, settled: true };
		const labels = text === cuts.text ? cuts.labels : relabel(cuts.labels, cuts.text, text);
		return { labels, settled: source !== "afresh", refusal: fresh?.refusal };
	}

	get letters() {
		return lettersOf(this.text);
	}

	/** The chosen letter. */
	get letter() {
		const inked = this.letters.filter(({ char }) => char.trim());
		return inked.find(({ label }) => label === this.#letter.value) ?? inked.at(0) ?? { char: "", label: NO_CHAR };
	}

	/** What saving sends: all that is shown. Without labels, the server cuts the ink itself. */
	get request() {
		const { labels, settled } = this.cuts;
		const uncut = this.#state.source !== "own" && labels.flat().every((label) => label === NO_CHAR);
		return { text: this.text, labels: settled && !uncut ? labels : null };
	}

	/** @param {number} label */
	choose(label) {
		this.#letter.value = label;
	}

	/**
	 * @param {Partial<State>} change
	 * @param {boolean} [continued] it is undone together with the change before
	 */
	#edit(change, continued) {
		const kept = continued && this.edited ? this.#states.value.slice(0, -1) : this.#states.value;
		this.#states.value = [...kept, { ...this.#state, ...change }];
	}

	/**
	 * Sets the transcript. Cuts that the user has made follow it, and others are made afresh.
	 * @param {string} text
	 */
	type(text) {
		const before = this.#states.value.at(-2);
		const typing = before && before.text !== this.text;
		this.#edit({ text, source: this.#state.source === "own" ? "own" : "afresh" }, typing);
	}

	cutAfresh() {
		this.#edit({ source: "afresh" });
	}

	/**
	 * @param {(labels: Labels) => void} change is given a copy
	 * @param {boolean} [continued]
	 */
	editLabels(change, continued) {
		const labels = structuredClone(this.cuts.labels);
		change(labels);
		this.#edit({ cuts: { text: this.text, labels }, source: "own" }, continued);
	}

	/** Returns the labels with no ink for the chosen letter, so that it is not learned. */
	withoutLetter() {
		const rejected = this.letter.label;
		return this.cuts.labels.map((row) => row.map((label) => (label === rejected ? NO_CHAR : label)));
	}

	reject() {
		this.#edit({ cuts: { text: this.text, labels: this.withoutLetter() }, source: "own" });
	}

	undo() {
		if (this.edited) this.#states.value = this.#states.value.slice(0, -1);
	}
}
