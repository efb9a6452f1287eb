/** @import { Catalogue, Preview } from "./types.js" */
import { call, coalesced, download, route } from "./api.js";
import { buildControls, showStyle } from "./controls.js";
import { button, find, part } from "./dom.js";
import { act, attempt } from "./feedback.js";
import { currentHand, offerHands } from "./handpicker.js";
import { letter, requestFor, revise, revisions } from "./letter.js";
import { showSheet } from "./sheet.js";

/** @type {Record<string, string | undefined>} */
const FORMAT_LABELS = {
	"animated-svg": "Animated SVG",
	"plotter-svg": "Plotter SVG",
	gcode: "G-code",
	inkml: "InkML",
	jsonl: "JSON Lines",
};

const text = find("text", HTMLTextAreaElement);
const format = find("format", HTMLSelectElement);
const notice = part("write-notice");
let page = 0;
let animated = false;
/** @type {number | undefined} where the user has just typed, in code points, which the preview follows */
let typedAt;

/** @param {Catalogue} catalogue */
export async function show(catalogue) {
	buildControls(catalogue);
	if (format.length === 0) {
		format.append(...catalogue.formats.map((name) => new Option(FORMAT_LABELS[name] ?? name.toUpperCase(), name)));
		format.value = "pdf";
	}
	offerHands(catalogue.hands, await call("GET", "hands?usable"));
	void redraw();
}

const redraw = coalesced(async () => {
	if (!currentHand()) return;
	const blank = !letter.text.trim();
	const drawn = !blank && (await attempt(notice, drawPage));
	if (blank) {
		notice.textContent = "";
		part("sheet").hidden = part("borrowed").hidden = part("pager").hidden = true;
	}
	const empty = part("sheet-empty");
	empty.hidden = !part("sheet").hidden;
	empty.textContent = blank
		? "Type some text, and it is written here."
		: "The page appears once the problem above is mended.";
	part("sheet").classList.toggle("stale", !drawn);
	for (const id of ["retake", "watch", "download"]) button(id).disabled = !drawn;
	button("watch").textContent = animated ? "Show it all" : "Watch it write";
});

async function drawPage() {
	const [asked, caret] = [page, typedAt];
	typedAt = undefined;
	/** @type {Preview} */
	const preview = await call("POST", "preview", { ...requestFor(currentHand()), page, caret, animated });
	await showSheet(preview, caret);
	showStyle(preview.style);
	if (page === asked) page = preview.page;
	part("pager").hidden = preview.page === 0 && !preview.more;
	part("page-number").textContent = `Page ${preview.page + 1}`;
	button("page-back").disabled = preview.page === 0;
	button("page-on").disabled = !preview.more;
	part("borrowed").hidden = !preview.borrowed;
	part("borrowed-chars").textContent = `From the copybook, until you write them: ${[...preview.borrowed].join(" ")}`;
}

/** @param {number} step */
function turn(step) {
	page += step;
	part("table").scrollTop = 0;
	void redraw();
}

revisions.addEventListener("change", () => {
	animated = false;
	void redraw();
});
text.value = letter.text;
text.oninput = () => {
	typedAt = [...text.value.slice(0, text.selectionEnd)].length;
	revise({ text: text.value });
};
button("retake").onclick = () => revise({ take: letter.take + 1, takes: {} });
button("watch").onclick = () => {
	animated = !animated;
	part("table").scrollTop = 0;
	void redraw();
};
button("page-back").onclick = () => turn(-1);
button("page-on").onclick = () => turn(1);
act(button("download"), notice, () =>
	download(route`download/${format.value}`, "handwriting", requestFor(currentHand())),
);
