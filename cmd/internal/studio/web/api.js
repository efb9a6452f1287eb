import { make, part } from "./dom.js";

/** How often to look for a server that has stopped, in milliseconds. */
const RETRY_GAP = 1000;

/** Fires "restored" when a server that had stopped answers again. */
export const connection = new EventTarget();

/** A request that failed, with a message for the user. Its status is 0 if the server could not be reached. */
export class Refusal extends Error {
	/**
	 * @param {string} message
	 * @param {number} status
	 */
	constructor(message, status) {
		super(message);
		this.status = status;
	}
}

/**
 * Builds an API path in which the substitutions stay text.
 * @param {TemplateStringsArray} strings
 * @param {(string | number)[]} values
 */
export const route = (strings, ...values) => String.raw({ raw: strings }, ...values.map(encodeURIComponent));

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body a form, or else a value for JSON
 */
async function send(method, path, body) {
	const request = { method, body: body instanceof FormData ? body : JSON.stringify(body) };
	const response = await fetch(`/api/${path}`, request).catch(() => undefined);
	if (!response || response.status === 401) {
		void awaitServer();
		throw new Refusal("the studio is not answering; start it, and try again", 0);
	}
	if (!response.ok) throw new Refusal((await response.text()).trim(), response.status);
	return response;
}

async function awaitServer() {
	const banner = part("offline");
	if (!banner.hidden) return;
	banner.hidden = false;
	while (!(await fetch("/api/hands").catch(() => undefined))?.ok) {
		await new Promise((wake) => setTimeout(wake, RETRY_GAP));
	}
	banner.hidden = true;
	connection.dispatchEvent(new Event("restored"));
}

/**
 * @template [Answer=unknown]
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Answer>}
 */
export async function call(method, path, body) {
	return (await send(method, path, body)).json();
}

/**
 * Saves the answer as a file.
 * @param {string} path
 * @param {string} stem the file's name, to which the server's extension is added
 * @param {unknown} [body]
 */
export async function download(path, stem, body) {
	const response = await send(body ? "POST" : "GET", path, body);
	const extension = response.headers.get("Content-Disposition")?.match(/(\.\w+)"?$/)?.[1] ?? "";
	const href = URL.createObjectURL(await response.blob());
	make("a", { href, download: stem + extension }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File[]} files */
export function formOf(files) {
	const form = new FormData();
	for (const file of files) form.append("file", file);
	return form;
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
