import { signal } from "../libraries/index.js";
import { coalesced, Refusal, tracked, UNREACHABLE, unreachable } from "./api.js";

/**
 * @template Value
 * @typedef {object} Answer
 * @property {Value} [value] the latest about this subject, which while busy or refused is of an earlier request
 * @property {Refusal} [refusal]
 * @property {boolean} busy
 */

/**
 * Something that a view shows and the server works out. The view says what it wants each time that it is drawn, and
 * is never given an answer about another subject.
 * @template Request, Value
 */
export class Query {
	#load;
	/** @type {ReturnType<typeof inquire<Request, Value>> | undefined} */
	#inquiry;
	#subject = "";

	/** @param {(request: Request) => Promise<Value>} load */
	constructor(load) {
		this.#load = load;
	}

	/**
	 * @param {string} subject such as the ID of a hand
	 * @param {Request} request all that the answer depends on, versions included
	 * @returns {Answer<Value>}
	 */
	about(subject, request) {
		if (!this.#inquiry || subject !== this.#subject) this.#inquiry = inquire(this.#load);
		this.#subject = subject;
		return this.#inquiry(request);
	}
}

/**
 * Follows the requests about one subject, with one in flight at a time.
 * @template Request, Value
 * @param {(request: Request) => Promise<Value>} load
 */
function inquire(load) {
	const answered = signal(/** @type {{key?: string, value?: Value, refusal?: Refusal}} */ ({}));
	/** @type {{key: string, request: Request} | undefined} */
	let wanted;
	const fetchWanted = coalesced(async () => {
		if (!wanted) return;
		const { key, request } = wanted;
		try {
			answered.value = { key, value: await load(request) };
		} catch (refusal) {
			if (!(refusal instanceof Refusal)) throw refusal;
			if (refusal.code === UNREACHABLE) wanted = undefined;
			answered.value = { value: answered.value.value, ...(wanted && { key, refusal }) };
		}
	});
	return (/** @type {Request} */ request) => {
		const key = JSON.stringify(request);
		if (!unreachable.value && key !== wanted?.key) {
			wanted = { key, request };
			queueMicrotask(() => tracked(fetchWanted));
		}
		const { value, refusal, key: had } = answered.value;
		return had === key ? { value, refusal, busy: false } : { value, busy: true };
	};
}
