/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Combines two windows' changes to a value, field by field. Where both changed one field, this window's stands.
 * @template T
 * @param {T} base
 * @param {T} mine
 * @param {T} theirs
 * @returns {T}
 */
export function mergeFields(base, mine, theirs) {
	if (same(base, mine)) return theirs;
	if (!isRecord(mine) || !isRecord(theirs)) return mine;
	/** @type {Record<string, unknown>} */
	const before = isRecord(base) ? base : {};
	const fields = Object.keys({ ...theirs, ...mine }).map((key) => [
		key,
		mergeFields(before[key], mine[key], theirs[key]),
	]);
	return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/**
 * Returns how many items two lists share at their start, and then at their end.
 * @template T
 * @param {ArrayLike<T>} a
 * @param {ArrayLike<T>} b
 * @param {number} [longestHead]
 */
export function sharedEnds(a, b, longestHead = Number.POSITIVE_INFINITY) {
	const shorter = Math.min(a.length, b.length);
	let head = 0;
	while (head < Math.min(shorter, longestHead) && a[head] === b[head]) head++;
	let tail = 0;
	while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
	return { head, tail };
}

/**
 * Combines two windows' edits of a text. Where they overlap, both wordings are kept, one after the other.
 * @param {string} base
 * @param {string} mine
 * @param {string} theirs
 */
export function mergeText(base, mine, theirs) {
	if (mine === base || mine === theirs) return theirs;
	if (theirs === base) return mine;
	const original = [...base];
	const [first, second] = [theirs, mine]
		.map((text) => ({ chars: [...text], ...sharedEnds(original, [...text]) }))
		.sort((a, b) => a.head - b.head);
	const firstEnd = original.length - first.tail;
	const upToFirstEnd = first.chars.slice(0, first.chars.length - first.tail);
	if (firstEnd <= second.head) {
		return [...upToFirstEnd, ...original.slice(firstEnd, second.head), ...second.chars.slice(second.head)].join("");
	}
	const tail = Math.min(first.tail, second.tail);
	return [...first.chars.slice(0, first.chars.length - tail), "\n", ...second.chars.slice(first.head)].join("");
}
