import { batch, effect, signal, untracked } from "../libraries/index.js";
import { call, coalesced, Refusal, tracked, UNREACHABLE, unreachable } from "./api.js";
import { forget, recall, remember } from "./memory.js";
import { mergeFields, same } from "./merge.js";
import { complain } from "./messages.js";
import { roster } from "./roster.js";

/**
 * @template T
 * @typedef {{version: string, value: T}} Copy
 */

/**
 * Unfinished work, such as a letter or the ink on a pad, which is saved in the studio's folder at each change and
 * follows changes from other windows. A save names the version that it started from. If that is no longer the
 * server's, the two are merged, so a stale window overwrites nothing. The browser keeps what is not yet saved.
 * @template T
 */
export class Note {
	#path;
	#blank;
	#merge;
	#value;
	#loaded = signal(false);
	#unsaved = signal(false);
	/** @type {Copy<T>} the server's, as last seen */
	#base;
	/** @type {T | undefined} sent without an answer, so the server may have it */
	#sent;
	#sync = coalesced(() => this.#exchange().catch((error) => this.#fail(error)));

	/**
	 * @param {string} path under notes/
	 * @param {T} blank the value until one is saved
	 * @param {(base: T, mine: T, theirs: T) => T} [merge]
	 */
	constructor(path, blank, merge = mergeFields) {
		this.#path = `notes/${path}`;
		this.#blank = blank;
		this.#merge = merge;
		const left = recall(this.#path, /** @type {{base: Copy<T>, sent?: T, value: T} | undefined} */ (undefined));
		this.#base = left?.base ?? { version: "", value: blank };
		this.#sent = left?.sent;
		this.#value = signal(left ? left.value : blank);
		this.#unsaved = signal(Boolean(left));
		effect(() => {
			if (roster.value && !unreachable.value) queueMicrotask(() => tracked(this.#sync));
		});
	}

	/** Called with the value that another window's change has replaced or that has replaced another window's. */
	onDisplaced = (/** @type {T} */ _value) => {};

	get loaded() {
		return this.#loaded.value;
	}

	/** Resolves once the value is the server's, if that answers. */
	async ready() {
		if (!this.loaded) await this.#sync();
	}

	get unsaved() {
		return this.#unsaved.value;
	}

	get value() {
		return this.#value.value;
	}

	set value(value) {
		batch(() => {
			this.#value.value = value;
			this.#unsaved.value = true;
		});
		this.#keep();
		void tracked(this.#sync);
	}

	/**
	 * Changes some fields, and returns a function that changes them back.
	 * @param {Partial<T>} change
	 */
	revise(change) {
		const before = untracked(() => this.value);
		const after = { ...before, ...change };
		this.value = after;
		return () => {
			this.value = this.#merge(after, before, this.value);
		};
	}

	#keep() {
		remember(this.#path, { base: this.#base, sent: this.#sent, value: this.#value.peek() });
	}

	async #exchange() {
		if (unreachable.value) return;
		if (!this.unsaved) return this.#receive(await call("GET", this.#path));
		const [value, earlier] = [this.value, this.#sent];
		this.#sent = value;
		this.#keep();
		/** @type {Copy<T | null> & {saved: boolean}} */
		const answer = await call("PUT", this.#path, { version: this.#base.version, value });
		this.#sent = undefined;
		if (answer.saved) this.#base = { version: answer.version, value };
		else if (same(answer.value, earlier)) this.#base = { version: answer.version, value: /** @type {T} */ (earlier) };
		else this.#receive(answer);
		this.#keep();
		this.#loaded.value = true;
		if (answer.saved && this.value === value) {
			forget(this.#path);
			this.#unsaved.value = false;
		} else void this.#sync();
	}

	/** @param {Copy<T | null>} copy */
	#receive({ version, value }) {
		const [base, mine] = [this.#base, this.value];
		if (version !== base.version) {
			const theirs = { ...this.#blank, ...value };
			this.#base = { version, value: theirs };
			if (this.loaded || this.unsaved) this.onDisplaced(this.unsaved ? theirs : mine);
			this.#value.value = this.unsaved ? this.#merge(base.value, mine, theirs) : theirs;
		}
		this.#loaded.value = true;
	}

	/** @param {unknown} error */
	#fail(error) {
		if (!(error instanceof Refusal)) throw error;
		// The banner explains a stopped server, and the chooser a deleted owner.
		if (error.code !== UNREACHABLE && error.code !== "gone") complain(error.message);
	}
}
