import { html, live, nothing } from "../libraries/index.js";
import { act, isRunning } from "./messages.js";
import { sentence } from "./wording.js";

/**
 * Draws a button that runs a task as an act. Meanwhile it shows that, and is not disabled, which would drop the focus.
 * @param {{id: string, key?: string, look?: string, type?: string, disabled?: boolean}} button its key is the act's
 * @param {unknown} label
 * @param {() => unknown} task
 */
export function actionButton({ id, key = id, look = "", type = "button", disabled = false }, label, task) {
	const press = (/** @type {Event} */ event) => {
		event.preventDefault();
		void act(key, task);
	};
	return html`<button type=${type} id=${id} class=${look} ?disabled=${disabled} aria-busy=${isRunning(key)}
		@click=${press}>${label}</button>`;
}

/**
 * Returns a listener that passes on the value of a field or a menu.
 * @param {(value: string) => unknown} take
 */
export const withValue = (take) => (/** @type {{target: HTMLInputElement}} */ event) => take(event.target.value);

/** @typedef {[value: string, label: string]} Choice */

/**
 * @param {{id?: string, name?: string, label?: string}} menu its label is for one that has none beside it
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export const menu = ({ id, name, label }, choices, chosen, choose) =>
	html`<select id=${id ?? nothing} name=${name ?? nothing} aria-label=${label ?? nothing} @change=${withValue(choose)}>
		${choices.map(([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`)}
	</select>`;

/**
 * @param {string} title
 * @param {string} help
 * @param {unknown} [tools]
 */
export const heading = (title, help, tools = nothing) =>
	html`<div class="heading"><div><h1 tabindex="-1">${title}</h1><p class="muted">${help}</p></div>${tools}</div>`;

/** @param {Error | undefined} refusal */
export const problem = (refusal) =>
	refusal ? html`<p class="notice bad" role="alert">${sentence(refusal.message)}</p>` : nothing;

/**
 * Returns an image of an SVG document, once it can be shown without a flicker.
 * @param {string} svg
 * @param {string} alt
 */
export async function imageOf(svg, alt) {
	const image = Object.assign(new Image(), { alt, draggable: false });
	await new Promise((settle) => {
		image.onload = image.onerror = settle;
		image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
	});
	URL.revokeObjectURL(image.src);
	return image;
}

/**
 * Makes a toolbar one stop for the Tab key, within which the arrow keys move. Its buttons but the first have tabindex -1.
 * @param {KeyboardEvent & {currentTarget: HTMLElement}} event
 */
export function rove(event) {
	const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
	if (!step) return;
	event.preventDefault();
	const buttons = [...event.currentTarget.querySelectorAll("button")];
	const next = buttons[buttons.findIndex((each) => each.matches(":focus")) + step];
	next?.focus();
}

/**
 * Returns a function that makes a thing for each key once.
 * @template T
 * @param {(key: string) => T} make
 */
export function oneEach(make) {
	/** @type {Map<string, T>} */
	const made = new Map();
	return (/** @type {string} */ key) => {
		const thing = made.get(key) ?? make(key);
		made.set(key, thing);
		return thing;
	};
}

/**
 * @param {string} noun
 * @param {number} at from 0
 * @param {number | undefined} count unless it is still being found
 * @param {(to: number) => unknown} turn
 */
export const pager = (noun, at, count, turn) =>
	html`<span class="row pager" data-of=${noun}>
		<button type="button" class="back" aria-label="Previous" ?disabled=${at === 0} @click=${() => turn(at - 1)}>‹</button>
		<span class="small">${noun} ${at + 1} of ${count ?? "…"}</span>
		<button type="button" class="on" aria-label="Next" ?disabled=${at + 1 === count} @click=${() => turn(at + 1)}>›</button>
	</span>`;

/** @type {Record<string, string | undefined>} */
const FORMAT_LABELS = {
	"animated-svg": "Animated SVG",
	"plotter-svg": "Plotter SVG",
	gcode: "G-code",
	inkml: "InkML",
	jsonl: "JSON Lines",
};

/**
 * @param {string[]} formats
 * @returns {Choice[]}
 */
export const formatChoices = (formats) => formats.map((name) => [name, FORMAT_LABELS[name] ?? name.toUpperCase()]);

/**
 * Returns a function that sets a signal.
 * @template T
 * @param {{value: T}} signal
 */
export const setter = (signal) => (/** @type {T} */ value) => {
	signal.value = value;
};
