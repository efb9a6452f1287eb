// Controls for the page settings that the catalogue lists.
/** @import { Setting } from "./catalogue.js" */
/** @import { Choice } from "./widgets.js" */
import { html, live, nothing } from "../libraries/index.js";
import { catalogue } from "./catalogue.js";
import { menu, withValue } from "./widgets.js";
import { capitalise, labelOf, sentence } from "./wording.js";

/** @type {Record<string, string[] | undefined>} shades that the server knows by name, and shell.css too */
const SWATCHES = {
	colour: ["", "blue-black", "blue", "black", "red", "green"],
	"paper-colour": ["white", "cream", "kraft", "aliceblue", "mistyrose"],
};

/** @type {Record<string, string | undefined>} */
const LABELS = {
	colour: "Ink",
	page: "Sheet",
	size: "Letter height, mm",
	fit: "Fit on one sheet",
	markup: "Read _marks_ and # headings",
	valign: "Vertical align",
	dpi: "PNG resolution",
	"pen-up": "G-code pen up",
	"pen-down": "G-code pen down",
	feed: "G-code feed",
	origin: "G-code origin",
};

/** @type {Record<string, string | undefined>} for fields whose form cannot be guessed */
const PLACEHOLDERS = { margin: "all, or T,R,B,L", box: "left,top,width,height", drift: "0 to 3", dpi: "300" };

const CUSTOM_SHEET = "150x100";

/** @param {string} name */
export const settingLabel = (name) => LABELS[name] ?? labelOf(name);

/**
 * @typedef {object} Settings
 * @property {Record<string, string | undefined>} values
 * @property {(name: string, value: string) => unknown} set
 * @property {import("./api.js").Refusal} [refusal] which may be about one of them
 */

/**
 * @param {string[]} names
 * @param {Settings} settings
 */
export const drawSettings = (names, settings) =>
	names.flatMap((name) => catalogue.settings.filter((s) => s.name === name).map((s) => drawSetting(s, settings)));

/**
 * @param {Setting} setting
 * @param {Settings} settings
 */
function drawSetting({ name, help, choices, switch: isSwitch }, { values, set, refusal }) {
	const label = settingLabel(name);
	const value = values[name] ?? "";
	const change = (/** @type {string} */ to) => set(name, to);
	const shades = SWATCHES[name];
	if (shades) return html`<div class="field">${label}${drawSwatches(name, shades, value, change)}</div>`;
	if (isSwitch) {
		return html`<label class="row small tick" title=${capitalise(help)}><input type="checkbox" name=${name}
			.checked=${live(value === "true")} @change=${() => change(String(value !== "true"))}>${label}</label>`;
	}
	const wrong = refusal?.code === "setting" && refusal.details === name;
	const mistake = wrong ? html`<span class="mistake">${sentence(refusal.message)}</span>` : nothing;
	if (name === "page") return drawSheetMenu(value, change, mistake);
	/** @type {Choice[] | undefined} */
	const options = choices?.map((choice) => [choice, labelOf(choice)]);
	if (name === "pen") options?.unshift(["", "The hand’s own"]);
	const field = options
		? menu({ name }, options, value || options[0][0], change)
		: html`<input name=${name} placeholder=${PLACEHOLDERS[name] ?? "auto"} autocomplete="off" aria-invalid=${wrong}
			.value=${live(value)} @input=${withValue(change)}>`;
	return html`<label class="field" title=${capitalise(help)}>${label}${field}${mistake}</label>`;
}

/**
 * @param {string} value a sheet's name, WIDTHxHEIGHT, or empty to crop
 * @param {(value: string) => unknown} change
 * @param {unknown} mistake
 */
export function drawSheetMenu(value, change, mistake, canCrop = true) {
	const custom = value !== "" && !catalogue.sheets.some(({ name }) => name === value);
	const nameOf = (/** @type {string} */ name) => (name.length === 2 ? name.toUpperCase() : labelOf(name));
	/** @type {Choice[]} */
	const choices = catalogue.sheets.map(({ name, width, height }) => [
		name,
		`${nameOf(name)}, ${Math.round(width)} × ${Math.round(height)} mm`,
	]);
	if (canCrop) choices.unshift(["", "Crop to the text"]);
	choices.push([CUSTOM_SHEET, "Another size"]);
	const sides = value.split("x");
	const drawSide = (/** @type {string} */ label, /** @type {number} */ i) =>
		html`<label class="field">${label}, mm<input name="page-${label.toLowerCase()}" inputmode="decimal" .value=${live(sides[i] ?? "")}
			@input=${withValue((to) => change(sides.with(i, to.replaceAll("x", "")).join("x")))}>${i === 0 ? mistake : nothing}</label>`;
	return html`<label class="field wide">Sheet${menu({ name: "page" }, choices, custom ? CUSTOM_SHEET : value, change)}</label>
		${custom ? ["Width", "Height"].map(drawSide) : nothing}`;
}

/**
 * @param {string} name
 * @param {string[]} shades
 * @param {string} value
 * @param {(colour: string) => unknown} change
 */
function drawSwatches(name, shades, value, change) {
	return html`<div class="swatches" role="group" aria-label=${settingLabel(name)}>
		${shades.map(
			(
				shade,
			) => html`<input type="radio" name=${name} value=${shade} title=${shade || "The pen’s own"} .checked=${live(shade === value)}
				@change=${() => change(shade)}>`,
		)}
		<input type="color" title="Another colour" class=${value.startsWith("#") ? "chosen" : ""}
			.value=${value.startsWith("#") ? value : "#000000"} @input=${withValue(change)}>
	</div>`;
}
