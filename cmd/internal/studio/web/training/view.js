/** @import { Choice } from "../core/widgets.js" */
import { call } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { hands } from "../core/chooser.js";
import { download, isText, save, textOf } from "../core/files.js";
import { act, announce, complain, say } from "../core/messages.js";
import { Note } from "../core/note.js";
import { Query } from "../core/query.js";
import { actionButton, heading, menu, problem, withValue } from "../core/widgets.js";
import { labelOf, sentence } from "../core/wording.js";
import { design, layoutRequest } from "../forms/layout.js";
import { html, live, nothing } from "../libraries/index.js";

export const title = "Training set";

/** @typedef {{samples: {picture: string, text: string}[], command: string, warnings: string[]}} Preview */

/** The Go type of the same name says what the fields mean. */
const recipe = new Note("recipe", {
	unit: "line",
	count: 10000,
	height: 0,
	seed: 1,
	effects: "scan",
	colour: false,
	pen: "",
	ownHands: false,
	format: "imagefolder",
	text: "",
});

/** @type {Query<object, Preview>} */
const previewQuery = new Query((request) => call("POST", "training-set", request));

/** @param {File[]} files */
export function drop([file]) {
	if (!isText(file)) return complain("drop a .txt file here, and its lines are what the set says");
	return act("text", async () =>
		announce(`Took the text from ${file.name}.`, recipe.revise({ text: await textOf(file) })),
	);
}

function drawRecipe() {
	const { unit, colour, ownHands, text } = recipe.value;
	const drawMenu = (
		/** @type {"unit" | "effects" | "pen" | "format"} */ name,
		/** @type {string} */ label,
		/** @type {string[]} */ names,
	) => {
		/** @type {Choice[]} */
		const choices = names.map((choice) => [choice, choice ? labelOf(choice) : "Usual"]);
		return html`<label class="field">${label}${menu({ name }, choices, recipe.value[name], (to) => recipe.revise({ [name]: to }))}</label>`;
	};
	const drawNumber = (/** @type {"count" | "height" | "seed"} */ name, /** @type {string} */ label) => {
		const set = (/** @type {{target: HTMLInputElement}} */ { target }) =>
			target.validity.valid && recipe.revise({ [name]: Number(target.value) });
		return html`<label class="field">${label}<input type="number" name=${name} min="0" max="4294967295" placeholder="auto"
			.value=${String(recipe.value[name] || "")} @input=${set}></label>`;
	};
	const pens = catalogue.settings.find(({ name }) => name === "pen")?.choices ?? [];
	const words = html`<label class="field wide">Text to write from<textarea name="text" rows="4" .value=${live(text)}
		placeholder="A small built-in text, unless you paste or drop your own" @input=${withValue((to) => recipe.revise({ text: to }))}></textarea></label>`;
	return html`<div class="card fields">
		${drawMenu("unit", "Each picture is a", [...new Set([...catalogue.units, "form"])])}${drawNumber("count", "Pictures")}
		${drawMenu("effects", "Capture", catalogue.effects)}${drawNumber("height", "Height, pixels")}
		${drawMenu("pen", "Pen", ["", ...pens])}${drawNumber("seed", "Seed")}
		${drawMenu("format", "Format", catalogue.setFormats)}
		<label class="row small tick wide"><input type="checkbox" name="colour" .checked=${live(colour)}
			@change=${() => recipe.revise({ colour: !colour })}>In colour</label>
		<label class="row small tick wide"><input type="checkbox" name="own-hands" .checked=${live(ownHands)}
			@change=${() => recipe.revise({ ownHands: !ownHands })}>Use the studio’s hands, in place of virtual writers</label>
		${unit === "form" ? html`<p class="muted small wide">The form is the one under <a href="#forms">Forms</a>.</p>` : words}
	</div>`;
}

/**
 * @param {Preview} preview
 * @param {boolean} busy
 */
function drawPreview({ samples, command, warnings }, busy) {
	const { unit, text } = recipe.value;
	const copy = () =>
		navigator.clipboard.writeText(command).then(
			() => say("Copied the command."),
			() => complain("the browser did not allow copying; select the command, and copy it yourself"),
		);
	const saveLayout = actionButton({ id: "save-layout" }, "Download its layout", () =>
		download("form/layout", layoutRequest()),
	);
	const saveText = html`<button type="button" id="save-text" @click=${() => save(new File([text], "text.txt"))}>Download text.txt</button>`;
	return html`<div class="stack" aria-busy=${busy}>
		<div class="card stack"><h2>Run this to make the whole set</h2><code id="command">${command}</code>
			<div class="row">${actionButton({ id: "copy-command", look: "primary", disabled: busy }, "Copy", copy)}
				${unit === "form" ? saveLayout : text.trim() ? saveText : nothing}</div></div>
		${warnings.map((warning) => html`<p class="notice warn small">${sentence(warning)}</p>`)}
		<div id="set-samples" data-unit=${unit}>${samples.map(
			({ picture, text }) =>
				html`<figure class="paper"><img src=${picture} alt=""><figcaption class="small muted">${text}</figcaption></figure>`,
		)}</div>
	</div>`;
}

export function draw() {
	if (!recipe.loaded || !design.loaded) return nothing;
	const { unit, ownHands } = recipe.value;
	const request = { ...recipe.value, ...(unit === "form" && layoutRequest()), hands: ownHands ? hands.all : [] };
	const { value, refusal, busy } = previewQuery.about(unit, request);
	const waiting = html`<p class="muted" aria-busy="true">Making the first pictures…</p>`;
	return html`${heading("Make a training set", "Try a recipe on a few of its pictures, then run its command for all of them.")}
		<div class="training">${drawRecipe()}${refusal ? problem(refusal) : value ? drawPreview(value, busy) : waiting}</div>`;
}
