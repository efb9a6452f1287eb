/** @import { Catalogue } from "./types.js" */
import { call, coalesced, connection } from "./api.js";
import * as capture from "./capture.js";
import { hands, signers } from "./chooser.js";
import { part } from "./dom.js";
import { attempt } from "./feedback.js";
import * as review from "./review.js";
import * as signatures from "./signatures.js";
import * as write from "./write.js";

/** @typedef {{show: (catalogue: Catalogue) => Promise<void>, drop?: (files: File[]) => Promise<unknown>}} View */

/** @type {Record<string, View>} */
const views = { capture, review, write, signatures };

/** @type {Catalogue | undefined} */
let catalogue;

const currentView = () => Object.keys(views).find((name) => location.hash === `#${name}`) ?? "capture";

/** Brings the current view up to date with the server. */
const refresh = coalesced(() =>
	attempt(part("failure"), async () => {
		const name = currentView();
		catalogue ??= /** @type {Catalogue} */ (await call("GET", "catalogue"));
		part("folder").textContent = catalogue.folder;
		await (name === "signatures" ? signers : hands).refresh();
		await views[name].show(catalogue);
	}),
);

function navigate() {
	const current = currentView();
	for (const name of Object.keys(views)) part(`${name}-view`).hidden = name !== current;
	for (const link of document.querySelectorAll("nav a")) {
		link.ariaCurrent = link.getAttribute("href") === `#${current}` ? "page" : null;
	}
	hands.element.hidden = current !== "capture" && current !== "review";
	signers.element.hidden = current !== "signatures";
	void refresh();
}

addEventListener("hashchange", () => {
	navigate();
	part("toast").replaceChildren();
	part(`${currentView()}-view`).querySelector("h1")?.focus({ preventScroll: true });
	scrollTo(0, 0);
});
hands.addEventListener("change", refresh);
signers.addEventListener("change", refresh);
connection.addEventListener("restored", refresh);
// The user may have written on a tablet meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || refresh());

addEventListener("dragover", (event) => {
	if (!event.dataTransfer?.types.includes("Files")) return;
	event.preventDefault();
	document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
	document.body.classList.remove("dragging");
	const files = [...(event.dataTransfer?.files ?? [])];
	if (files.length === 0) return;
	event.preventDefault();
	if (!views[currentView()].drop) location.hash = "#capture";
	void views[currentView()].drop?.(files);
});

navigate();
