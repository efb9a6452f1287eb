import { computed, signal } from "../libraries/index.js";

/** A request that failed, with a message for the user. */
export class Refusal extends Error {
	/**
	 * @param {string} message
	 * @param {string} [code] names a cause that the page can act on
	 * @param {unknown} [details] what the page needs for that
	 */
	constructor(message, code = "", details = undefined) {
		super(message);
		this.code = code;
		this.details = details;
	}
}

/**
 * Returns the details of a refusal with the code, and throws any other error again.
 * @param {unknown} error
 * @param {string} code
 */
export function detailsOf(error, code) {
	if (error instanceof Refusal && error.code === code) return error.details;
	throw error;
}

export const UNREACHABLE = "unreachable";

/** The last request found no server. */
export const unreachable = signal(false);

const tasks = signal(0);

/** Something that the user asked for, or is waiting to see, is under way. */
export const busy = computed(() => tasks.value > 0);

/**
 * Keeps the page busy until some work is done.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function tracked(work) {
	tasks.value = tasks.peek() + 1;
	try {
		return await work();
	} finally {
		tasks.value = tasks.peek() - 1;
	}
}

/**
 * Builds an API path in which the substitutions stay text.
 * @param {TemplateStringsArray} strings
 * @param {(string | number)[]} values
 */
export const route = (strings, ...values) => String.raw({ raw: strings }, ...values.map(encodeURIComponent));

/**
 * Returns the whole answer as a file, under the name that the server gives it.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] a form, or else a value for JSON
 */
export async function fetchFile(method, path, body) {
	const request = { method, body: body instanceof FormData ? body : JSON.stringify(body) };
	const response = await fetch(`/api/${path}`, request).catch(() => undefined);
	const content = await response?.blob().catch(() => undefined);
	const lost = !response || !content || response.status === 401;
	unreachable.value = lost;
	if (lost) throw new Refusal("the studio did not answer; start it, and try again", UNREACHABLE);
	if (response.ok) {
		const name = decodeURIComponent(response.headers.get("File-Name") ?? "");
		return new File([content], name, { type: content.type });
	}
	const text = await content.text();
	const { message, code, details } = content.type === "application/json" ? JSON.parse(text) : { message: text.trim() };
	throw new Refusal(message, code, details);
}

/**
 * @template [Answer=unknown]
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Answer>}
 */
export async function call(method, path, body) {
	return JSON.parse(await (await fetchFile(method, path, body)).text());
}

/**
 * Returns a function that starts the task or, if it is running, has it run once more. So the last input
 * is always acted on, without a delay and without a queue.
 * @param {() => Promise<unknown>} task
 */
export function coalesced(task) {
	/** @type {Promise<void> | undefined} */
	let running;
	let wanted = false;
	const drain = async () => {
		await undefined; // the caller may be drawing the page, which must not change its state
		try {
			while (wanted) {
				wanted = false;
				await task();
			}
		} finally {
			running = undefined;
		}
	};
	return () => {
		wanted = true;
		running ??= drain();
		return running;
	};
}
