/** @import { Owner } from "../core/roster.js" */
import { OWN } from "../core/chooser.js";
import { rove } from "../core/widgets.js";
import { plural } from "../core/wording.js";
import { html, nothing } from "../libraries/index.js";
import { chooseHand } from "../write/letter.js";

/**
 * The Go type of the same name says what the fields mean.
 * @typedef {object} Progress
 * @property {number} words
 * @property {number} leftOut
 * @property {boolean} brought
 * @property {string[]} alphabets
 * @property {string[]} prompts
 * @property {Record<string, number>} chars
 * @property {number} pairs
 * @property {number} commonPairs
 */

/** Words for a usable hand, and for a full one. */
const USABLE = 20;
const FULL = 200;
/** The examples of a character at which its cell is darkest. */
const ENOUGH = 3;

/**
 * @param {Owner} hand
 * @param {import("../core/query.js").Answer<Progress>} progress
 * @param {(char: string) => void} choose
 */
export function drawCoverage(hand, { value: progress, busy }, choose) {
	if (!progress)
		return html`<div class="card muted">${busy ? "Counting your words…" : "Nothing can be counted."}</div>`;
	const { words, leftOut, brought, alphabets, chars, pairs, commonPairs } = progress;
	const { stage, advice } = assess(progress);
	const goal = words < USABLE ? USABLE : FULL;
	let count = words < goal ? `${words} of ${goal} words` : `${words} words`;
	if (brought) count = `A hand file${words > 0 ? ` and ${plural(words, "word")}` : ""}`;
	const drawCell = (/** @type {string} */ char) => {
		const label = `${char}: written ${plural(chars[char] ?? 0, "time")}`;
		return html`<button type="button" tabindex=${char === alphabets[0][0] ? 0 : -1} data-level=${Math.min(chars[char] ?? 0, ENOUGH)}
			title=${label} aria-label=${label} @click=${() => choose(char)}>${char}</button>`;
	};
	return html`<div class="card stack coverage">
		<div class="row" aria-busy=${busy}><h2 id="word-count">${count}</h2><span id="stage" class="muted small push">${stage}</span></div>
		${brought ? nothing : html`<progress aria-labelledby="word-count" max=${goal} value=${words}></progress>`}
		<p id="advice" class="small">${advice}
			${leftOut > 0 ? html`<a href="#review">${plural(leftOut, "more word")} could not be learned: see Review.</a>` : nothing}</p>
		${
			brought || words >= USABLE
				? html`<a id="go-write" class="button primary" href="#write" @click=${() => chooseHand(OWN + hand.id)}>Write a letter in your hand</a>`
				: nothing
		}
		<div id="coverage" role="toolbar" aria-label="Characters written. Choose one to write it." @keydown=${rove}>
			${alphabets.map((alphabet) => html`<div>${[...alphabet].map(drawCell)}</div>`)}
		</div>
		<p class="muted small">${brought || alphabets[0][0] !== "a" ? "" : `${pairs} of ${commonPairs} common letter pairs.`} Choose a character to write it.</p>
	</div>`;
}

/**
 * Says whether to go on.
 * @param {Progress} progress
 */
function assess({ words, brought, alphabets, chars }) {
	const missing = (/** @type {string} */ alphabet) => [...alphabet].filter((char) => !chars[char]).length;
	const [smallMissing, allMissing] = [missing(alphabets[0]), missing(alphabets.join(""))];
	if (words < USABLE && !brought) {
		return { stage: "Starting", advice: `${plural(USABLE - words, "word")} to go for a usable hand.` };
	}
	if (smallMissing > 0) {
		return { stage: "Nearly usable", advice: `Go on for the ${plural(smallMissing, "small letter")} still missing.` };
	}
	if (allMissing > 0) {
		const advice = `You can stop here, or go on for the ${plural(allMissing, "character")} still borrowed from the copybook.`;
		return { stage: "Usable", advice };
	}
	if (words < FULL) {
		return { stage: "Good", advice: "Every character is yours. More words add variety and better joins." };
	}
	return { stage: "Complete", advice: "That is a full hand. More words will change little." };
}
