// What the page keeps in the browser. It works without, where storage is full or forbidden.

/**
 * Returns what this tab remembered under a key, or else what any tab did.
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
	try {
		const name = `ductus-${key}`;
		return JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "null") ?? fallback;
	} catch {
		return fallback;
	}
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
	try {
		for (const storage of [sessionStorage, localStorage]) storage.setItem(`ductus-${key}`, JSON.stringify(value));
	} catch (error) {
		console.warn(error);
	}
}

/**
 * Forgets a value, unless another tab has put its own in its place.
 * @param {string} key
 */
export function forget(key) {
	try {
		const name = `ductus-${key}`;
		if (localStorage.getItem(name) === sessionStorage.getItem(name)) localStorage.removeItem(name);
		sessionStorage.removeItem(name);
	} catch (error) {
		console.warn(error);
	}
}
