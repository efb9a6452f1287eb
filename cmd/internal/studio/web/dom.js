/**
 * Returns an element of the page, which must be of the given kind.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
	const element = document.getElementById(id);
	if (!(element instanceof kind)) throw new TypeError(`#${id} is no ${kind.name}`);
	return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
	const element = Object.assign(document.createElement(tag), properties);
	element.append(...children);
	return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const makeButton = (label, onclick, className = "") =>
	make("button", { type: "button", onclick, className }, label);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
export function makeSVG(tag, attributes) {
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
	return element;
}

/**
 * Shows an SVG document in an image, which keeps its old picture until the new one is ready.
 * @param {HTMLImageElement} image
 * @param {string} svg
 */
export async function showSVG(image, svg) {
	const url = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
	await new Promise((settle) => {
		image.addEventListener("load", settle, { once: true });
		image.src = url;
	});
	URL.revokeObjectURL(url);
}

/**
 * Makes a toolbar one stop for the Tab key, within which the arrow keys move.
 * @param {HTMLElement} toolbar whose buttons all have tabIndex -1, but for one
 */
export function rove(toolbar) {
	/** @type {Record<string, number | undefined>} */
	const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
	toolbar.addEventListener("keydown", (event) => {
		const step = steps[event.key];
		if (!step) return;
		event.preventDefault();
		const buttons = [...toolbar.querySelectorAll("button")];
		buttons[buttons.findIndex((each) => each.matches(":focus")) + step]?.focus();
	});
	toolbar.addEventListener("focusin", (event) => {
		for (const each of toolbar.querySelectorAll("button")) each.tabIndex = each === event.target ? 0 : -1;
	});
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Turns a name such as felt-tip into a label.
 * @param {string} name
 */
export const labelOf = (name) => capitalise(name.replaceAll("-", " "));
