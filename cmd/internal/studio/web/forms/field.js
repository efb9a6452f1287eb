/** @import { Choice } from "../core/widgets.js" */
import { catalogue } from "../core/catalogue.js";
import { announce } from "../core/messages.js";
import { menu, withValue } from "../core/widgets.js";
import { labelOf } from "../core/wording.js";
import { html, keyed, live, nothing } from "../libraries/index.js";
import { design, reviseField } from "./layout.js";

/** Draws the keys of a field. Those that it does not show, of a layout that was opened, stay as they are. */
export function drawField(/** @type {string} */ key) {
	const field = design.value.fields[key];
	if (!field) return html`<p class="muted small">Choose a field on the sheet to say what it writes.</p>`;
	const set = (/** @type {string} */ name, /** @type {unknown} */ value) =>
		reviseField(key, { [name]: value || undefined });
	const drawNumber = (/** @type {string} */ name, /** @type {string} */ label, step = "1") =>
		html`<label class="field">${label}<input type="number" name=${name} min="0" step=${step} placeholder="auto"
			.value=${String(field[name] ?? "")} @input=${withValue((to) => set(name, step === "1" ? Math.round(Number(to)) : Number(to)))}></label>`;
	const drawMenu = (/** @type {string} */ name, /** @type {string} */ label, /** @type {string[]} */ names) => {
		/** @type {Choice[]} */
		const choices = names.map((choice) => [choice, labelOf(choice)]);
		return html`<label class="field">${label}${menu({ name }, choices, String(field[name] ?? names[0]), (to) => set(name, to))}</label>`;
	};
	const lettering = [
		drawNumber("size", "Letter height, mm", "any"),
		drawMenu("align", "Align", ["left", "centre", "right"]),
	];
	const setColumns = (/** @type {string} */ widths) => set("columns", widths.match(/[\d.]+/g)?.map(Number));
	/** @type {Record<string, unknown>} */
	const own = {
		line: [lettering, drawNumber("lines", "Lines")],
		comb: [lettering, drawNumber("cells", "Cells")],
		tick: [
			drawMenu("mark", "Mark", ["tick", "cross", "ring"]),
			html`<label class="field">When the text is<input name="when" placeholder="yes" .value=${live(field.when ?? "")}
				@input=${withValue((to) => set("when", to))}></label>`,
		],
		table: [
			drawNumber("rows", "Rows"),
			html`<label class="field">Column widths<input name="columns" .value=${[field.columns].flat().join(", ")} @change=${withValue(setColumns)}></label>`,
		],
		signature: nothing,
	};
	const remove = () => {
		const { [key]: _, ...fields } = design.value.fields;
		announce(`Deleted the field “${field.name}”.`, design.revise({ fields }));
	};
	/** @type {Choice[]} */
	const sources = [...new Set([...catalogue.sources, String(field.source ?? "")])]
		.filter(Boolean)
		.map((name) => [name, labelOf(name)]);
	const setSource = (/** @type {string} */ source) =>
		reviseField(key, source ? { source, text: undefined } : { source: undefined });
	return keyed(
		key,
		html`<div id="field" class="fields">
			<label class="field wide">${field.kind === "signature" ? "The name to sign" : "What it writes"}
				<textarea name="text" rows="2" placeholder="The column called ${field.name}" .value=${live(field.text ?? "")}
					@input=${withValue((to) => set("text", to))}></textarea>
				<span class="muted">Put a column in braces, as in Dear {{Name}}.</span></label>
			${own[field.kind ?? ""] ?? lettering}
			<label class="field">Name<input name="name" .value=${live(field.name)} @input=${withValue((name) => reviseField(key, { name }))}></label>
			<label class="field">In a training set${menu({ name: "source" }, [["", "As written here"], ...sources], String(field.source ?? ""), setSource)}</label>
			<button type="button" id="delete-field" class="danger wide" @click=${remove}>Delete this field</button>
		</div>`,
	);
}
