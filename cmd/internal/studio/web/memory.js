// What the page keeps in the browser between visits. It works without, where storage is full or forbidden.

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
	try {
		return JSON.parse(localStorage.getItem(`ductus-${key}`) ?? "null") ?? fallback;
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
		localStorage.setItem(`ductus-${key}`, JSON.stringify(value));
	} catch (error) {
		console.warn(error);
	}
}
