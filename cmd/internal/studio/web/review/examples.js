// A hand that came as a file has no samples to correct, but its examples of each letter can be seen and dropped.
/** @import { Changed } from "../core/messages.js" */
/** @import { Owner } from "../core/roster.js" */
import { call, route } from "../core/api.js";
import { act, announce, isRunning, undoing } from "../core/messages.js";
import { Query } from "../core/query.js";
import { menu, problem, setter } from "../core/widgets.js";
import { html, repeat, signal } from "../libraries/index.js";

/** @typedef {{id: string, picture: string}} Example */
/** @typedef {{chars: string[], char: string, examples: Example[]}} Examples */

const wanted = signal("a");

/** @type {Query<Owner & {char: string}, Examples>} */
const examplesQuery = new Query(({ id, char }) => call("GET", route`hands/${id}/examples?char=${char}`));

/** @param {Owner} hand */
export function drawExamples(hand) {
	const { value, refusal, busy } = examplesQuery.about(hand.id, { ...hand, char: wanted.value });
	if (!value) return problem(refusal);
	const { chars, char, examples } = value;
	const drawExample = (/** @type {Example} */ { id, picture }) => {
		const drop = async () => {
			/** @type {Changed} */
			const change = await call("DELETE", route`hands/${hand.id}/examples/${id}?char=${char}`);
			announce(`Dropped an example of “${char}” from ${hand.name}.`, undoing(change));
		};
		return html`<figure class="paper" aria-busy=${isRunning(`example ${id}`)}><img src=${picture} alt="An example of ${char}">
			<button type="button" class="remove" aria-label="Drop this example" @click=${() => act(`example ${id}`, drop)}>×</button></figure>`;
	};
	return html`<div class="card stack">
		<div class="row"><h2>Letters from the hand file</h2>
			${menu(
				{ id: "example-char", label: "Character" },
				chars.map((each) => [each, each]),
				busy ? wanted.value : char,
				setter(wanted),
			)}
			<p class="muted small">Drop a bad one with ×. To replace it, write the character under Capture.</p></div>
		<div id="examples" class="thumbnails" aria-busy=${busy}>${repeat(examples, ({ id }) => id, drawExample)}</div>
	</div>`;
}
