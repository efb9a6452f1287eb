/** @import { Catalogue, Feature, Setting } from "./types.js" */
import { button, capitalise, find, input, labelOf, make, part } from "./dom.js";
import { letter, revise } from "./letter.js";

/** The settings that stand in the open. The rest are under "Layout and output". */
const STATIONERY = ["pen", "colour", "paper", "paper-colour", "page", "size"];

/** @type {Record<string, string[] | undefined>} shades that the server knows by name, and write.css too */
const SWATCHES = {
	colour: ["blue-black", "blue", "black", "red", "green"],
	"paper-colour": ["white", "cream", "kraft", "aliceblue", "mistyrose"],
};

/** @type {Record<string, string | undefined>} */
const LABELS = {
	colour: "Ink",
	page: "Sheet",
	size: "Letter height, mm",
	fit: "Fit on one sheet",
	valign: "Vertical align",
	dpi: "PNG resolution",
	"pen-up": "G-code pen up",
	"pen-down": "G-code pen down",
	feed: "G-code feed",
};

/** @type {Record<string, string | undefined>} for fields whose form cannot be guessed */
const PLACEHOLDERS = {
	margin: "all, or T,R,B,L",
	box: "left,top,width,height",
	drift: "0 to 3",
	dpi: "300",
};

/** @type {Map<string, {slider: HTMLInputElement, readout: HTMLElement}>} */
const sliders = new Map();

/**
 * Builds a control for every feature of a hand and every page setting, once.
 * @param {Catalogue} catalogue
 */
export function buildControls({ features, settings }) {
	if (sliders.size > 0) return;
	part("sliders").append(...features.map(drawSlider));
	part("stationery").append(...STATIONERY.flatMap((name) => settings.filter((s) => s.name === name).map(drawSetting)));
	const rest = settings.filter(({ name }) => !STATIONERY.includes(name));
	part("layout").append(...rest.sort((a, b) => Number(b.switch) - Number(a.switch)).map(drawSetting));
	const share = input("share");
	share.valueAsNumber = letter.share;
	share.oninput = () => revise({ share: share.valueAsNumber });
	button("reset-style").onclick = () => {
		find("blend", HTMLSelectElement).value = "";
		revise({ controls: {}, blend: "" });
	};
}

/**
 * Moves the sliders that the user has left alone to the hand's own values.
 * @param {Record<string, number>} style
 */
export function showStyle(style) {
	for (const [name, { slider, readout }] of sliders) {
		const value = letter.controls[name] ?? style[name];
		slider.valueAsNumber = value;
		readout.textContent = value.toFixed(Number(slider.max) > 10 ? 0 : 2);
		readout.classList.toggle("muted", !(name in letter.controls));
	}
	input("share").disabled = !letter.blend;
}

/** @param {Feature} feature */
function drawSlider({ name, help, min, max }) {
	const step = max > 10 ? "1" : "0.01";
	const slider = make("input", { type: "range", name, min: String(min), max: String(max), step });
	slider.oninput = () => revise({ controls: { ...letter.controls, [name]: slider.valueAsNumber } });
	const readout = make("span", { className: "push", ariaHidden: "true" });
	sliders.set(name, { slider, readout });
	const heading = make("span", { className: "row" }, labelOf(name), readout);
	return make("label", { className: "field", title: capitalise(help) }, heading, slider);
}

/** @param {Setting} setting */
function drawSetting({ name, help, choices, switch: isSwitch }) {
	const label = LABELS[name] ?? labelOf(name);
	const value = letter.settings[name] ?? "";
	const set = (/** @type {string} */ to) => revise({ settings: { ...letter.settings, [name]: to } });
	const shades = SWATCHES[name];
	if (shades) return make("div", { className: "field" }, label, drawSwatches(name, label, shades, set));
	if (isSwitch) {
		const box = make("input", { type: "checkbox", name, checked: value === "true" });
		box.onchange = () => set(String(box.checked));
		return make("label", { className: "row small", title: capitalise(help) }, box, label);
	}
	const field = choices
		? drawMenu(name, choices)
		: make("input", { placeholder: PLACEHOLDERS[name] ?? "auto", autocomplete: "off" });
	field.name = name;
	if (value) field.value = value;
	field.oninput = () => set(field.value.trim());
	return make("label", { className: "field", title: capitalise(help) }, label, field);
}

/**
 * @param {string} name
 * @param {string[]} choices
 */
function drawMenu(name, choices) {
	const options = choices.map((choice) => new Option(choice === "dl" ? "DL" : labelOf(choice), choice));
	if (name === "page") options.unshift(new Option("Crop to the text", "", false, true));
	return make("select", {}, ...options);
}

/**
 * @param {string} name
 * @param {string} ariaLabel
 * @param {string[]} shades
 * @param {(colour: string) => void} set
 */
function drawSwatches(name, ariaLabel, shades, set) {
	const current = letter.settings[name] ?? "";
	const radios = shades.map((value) =>
		make("input", { type: "radio", name, value, title: value, checked: value === current, onchange: () => set(value) }),
	);
	const custom = make("input", { type: "color", title: "Another colour" });
	if (current.startsWith("#")) custom.value = current;
	custom.oninput = () => {
		for (const radio of radios) radio.checked = false;
		set(custom.value);
	};
	return make("div", { className: "swatches", role: "group", ariaLabel }, ...radios, custom);
}
