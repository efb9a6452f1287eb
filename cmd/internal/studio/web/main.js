// The page is one function of its state. A view is a folder whose view.js exports the members of View.
import * as capture from "./capture/view.js";
import { busy } from "./core/api.js";
import { catalogue } from "./core/catalogue.js";
import { openDialogs, question } from "./core/dialog.js";
import { droppedFiles } from "./core/files.js";
import { dismiss, messages, undoButton } from "./core/messages.js";
import { place } from "./core/place.js";
import { roster } from "./core/roster.js";
import * as font from "./font/view.js";
import * as forms from "./forms/view.js";
import { effect, html, keyed, nothing, render } from "./libraries/index.js";
import * as photo from "./photo/view.js";
import * as review from "./review/view.js";
import * as signatures from "./signatures/view.js";
import * as training from "./training/view.js";
import * as write from "./write/view.js";

/**
 * @typedef {object} View
 * @property {string} title
 * @property {() => unknown} draw
 * @property {string} [under] the view whose tab stands for this one
 * @property {(files: File[], target: Element) => unknown} [drop] takes files that were dropped on an element
 * @property {(event: KeyboardEvent) => unknown} [press] takes a key
 * @property {() => unknown} [leave] runs when the user goes to another view
 */

/** @type {Record<string, View>} */
const views = { capture, photo, review, write, forms, font, training, signatures };

const currentName = () => (Object.hasOwn(views, place.value) ? place.value : "capture");
const current = () => views[currentName()];

function drawTabs() {
	const lit = current().under ?? currentName();
	return Object.entries(views).map(([name, { title, under }]) =>
		under ? nothing : html`<a href="#${name}" aria-current=${name === lit ? "page" : nothing}>${title}</a>`,
	);
}

const drawPage = () => html`
	<header class="bar">
		<span class="brand"><img src="/pad/icon.svg" alt="" width="28" height="28">Ductus</span>
		<nav aria-label="Studio">${drawTabs()}</nav>
		${undoButton()}
	</header>
	${keyed(currentName(), html`<main id="${currentName()}-view">${roster.value ? current().draw() : nothing}</main>`)}
	<footer class="muted small">Kept in <code>${catalogue.folder}</code></footer>
	${question()}`;

const [page, overlay] = document.querySelectorAll("div");

effect(() => {
	render(drawPage(), page);
	// Only the top dialog can be seen and clicked, so messages move into it.
	const top = openDialogs() ?? document.body;
	if (overlay.parentElement !== top) top.append(overlay);
});
effect(() => render(messages(), overlay));
effect(() => document.body.toggleAttribute("data-busy", busy.value));

addEventListener("hashchange", () => {
	if (place.value === location.hash.slice(1)) return;
	dismiss();
	current().leave?.();
	place.value = location.hash.slice(1);
	document.querySelector("h1")?.focus({ preventScroll: true });
	scrollTo(0, 0);
});
addEventListener("keydown", (event) => roster.value && current().press?.(event));

addEventListener("dragover", (event) => {
	if (!event.dataTransfer?.types.includes("Files")) return;
	event.preventDefault();
	document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", async (event) => {
	document.body.classList.remove("dragging");
	if (!event.dataTransfer?.types.includes("Files")) return;
	event.preventDefault();
	const take = current().drop ?? capture.drop;
	const target = event.target instanceof Element ? event.target : document.body;
	const files = await droppedFiles(event.dataTransfer);
	if (files.length > 0) take(files, target);
});
