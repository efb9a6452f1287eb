import { diffArrays } from "../libraries/index.js";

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

/** Beyond this many changed words and spaces, a text counts as replaced, which bounds the time to compare it. */
const LONGEST_EDIT = 2000;

/** @param {string} text */
const wordsAndSpaces = (text) => text.match(/\s|\S+/g) ?? [];

/**
 * Returns what an edit inserts before each piece of a text, and after the last, and which pieces it removes.
 * @param {string[]} pieces
 * @param {string} edited
 */
function editOf(pieces, edited) {
	const inserted = Array.from({ length: pieces.length + 1 }, () => "");
	const gone = pieces.map(() => false);
	const changes = diffArrays(pieces, wordsAndSpaces(edited), { maxEditLength: LONGEST_EDIT });
	if (!changes) return { inserted: inserted.with(0, edited), gone: gone.fill(true) };
	let at = 0;
	for (const { value, added, removed } of changes) {
		if (added) inserted[at] += value.join("");
		else {
			gone.fill(removed, at, at + value.length);
			at += value.length;
		}
	}
	return { inserted, gone };
}

/**
 * Combines two windows' edits of a text, word by word. Whatever either has typed is kept.
 * @param {string} base
 * @param {string} mine
 * @param {string} theirs
 */
export function mergeText(base, mine, theirs) {
	if (mine === base || mine === theirs) return theirs;
	if (theirs === base) return mine;
	const pieces = wordsAndSpaces(base);
	const [first, second] = [editOf(pieces, theirs), editOf(pieces, mine)];
	const merged = first.inserted.map((inserted, i) => {
		const other = second.inserted[i];
		const both = other.startsWith(inserted) ? other : inserted + (inserted.startsWith(other) ? "" : other);
		return both + (first.gone[i] || second.gone[i] ? "" : (pieces[i] ?? ""));
	});
	return merged.join("");
}
