/** @import { Box } from "../core/preview.js" */
import { call, route } from "../core/api.js";
import { drawBoard } from "../core/boxes.js";
import { catalogue } from "../core/catalogue.js";
import { download, filePicker, PICTURES } from "../core/files.js";
import { announce, isRunning, record } from "../core/messages.js";
import { Query } from "../core/query.js";
import { drawSettings, drawSheetMenu } from "../core/stationery.js";
import { actionButton, formatChoices, heading, imageOf, menu, pager, problem, setter } from "../core/widgets.js";
import { sentence } from "../core/wording.js";
import { html, nothing, signal } from "../libraries/index.js";
import { drawHandMenu } from "../write/handpicker.js";
import { letter, styledHand } from "../write/letter.js";
import { drawField } from "./field.js";
import { openFiles } from "./files.js";
import { addField, BLANK, chosen, design, layoutRequest, reviseField } from "./layout.js";
import { drawPalette, rounded } from "./palette.js";

export const title = "Forms";
export const drop = openFiles;

/** @typedef {{picture: string, width: number, height: number, sheets: number, sheet: number}} Blank */
/** @typedef {{ink?: HTMLImageElement, rows: number, row: number, problems: {field: string, message: string}[], notes: string[]}} Filled */

const row = signal(0);
const sheet = signal(0);
const format = signal("pdf");

/** @type {Query<object, Blank>} */
const blankQuery = new Query((request) => call("POST", "form/sheet", request));
/** @type {Query<object, Filled>} */
const filledQuery = new Query(async (request) => {
	/** @type {Filled & {svg: string}} */
	const { svg, ...filled } = await call("POST", "form/preview", request);
	return { ...filled, ink: svg ? await imageOf(svg, "The fields, filled in") : undefined };
});

const fillingRequest = () => ({
	...layoutRequest(),
	...styledHand(),
	table: design.value.table,
	seed: design.value.seed,
});

/** @param {Blank} blank */
function drawStage(blank) {
	const { width, height, sheets } = blank;
	const number = blank.sheet + 1;
	const fields = Object.entries(design.value.fields);
	const request = { ...fillingRequest(), row: row.value, sheet: blank.sheet };
	const { value: filled, refusal } = fields.length > 0 ? filledQuery.about(`${width}x${height}`, request) : {};
	const problems = filled?.problems ?? [];
	const add = (/** @type {Box} */ box) =>
		addField({ kind: "text", box: rounded(box), text: "Text", ...(number > 1 && { sheet: number }) }, "text");
	const board = drawBoard({
		picture: [html`<img src=${blank.picture} alt="" draggable="false">`, filled?.ink ?? nothing],
		width,
		height,
		items: fields
			.filter(([, field]) => (field.sheet ?? 1) === number)
			.map(([key, { name, box }]) => ({
				key,
				box,
				label: name,
				look: problems.some(({ field }) => field === name) ? "bad" : "",
			})),
		chosen: chosen.value,
		choose: setter(chosen),
		move: (key, box) => record("Moved a field.", reviseField(key, { box: rounded(box) })),
		add,
	});
	const save = () => download(route`form/download/${format.value}`, fillingRequest());
	const saveLayout = () => download("form/layout", layoutRequest());
	const rewrite = () => record("Rewrote every field.", design.revise({ seed: design.value.seed + 1 }));
	const unfinished = !filled || Boolean(refusal) || problems.length > 0;
	return html`<div class="stack stage">
		<div class="row">
			${filled && filled.rows > 1 ? pager("Row", filled.row, filled.rows, setter(row)) : nothing}
			${sheets > 1 ? pager("Sheet", blank.sheet, sheets, setter(sheet)) : nothing}
			<span class="row push"><button type="button" id="retake" ?disabled=${!filled} @click=${rewrite}>Rewrite all</button>
				${actionButton({ id: "save-layout", disabled: fields.length === 0 }, "Download layout", saveLayout)}
				${menu({ id: "format", label: "Format" }, formatChoices(catalogue.formats), format.value, setter(format))}
				${actionButton({ id: "download", look: "primary", disabled: unfinished }, filled && filled.rows > 1 ? `Download all ${filled.rows}` : "Download", save)}</span>
		</div>
		${drawPalette({ width, height, number })}
		<div id="form-table" class="table">${board}</div>
		<div id="form-problems" class="stack" role="alert">${problem(refusal)}
			${problems.map(({ message }) => html`<p class="notice bad small">${sentence(message)}</p>`)}
			${filled?.notes.map((note) => html`<p class="notice warn small">${sentence(note)}</p>`)}</div>
	</div>`;
}

function drawOptions() {
	const { top, table } = design.value;
	const values = Object.fromEntries(Object.entries(top).map(([name, value]) => [name, String(value)]));
	const set = (/** @type {string} */ name, /** @type {unknown} */ value) =>
		design.revise({ top: { ...design.value.top, [name]: value || undefined } });
	const busy = isRunning("form-files");
	const removeForm = () =>
		announce(
			`Removed ${top.background}.`,
			design.revise({ top: { ...top, background: undefined, width: undefined, page: "a4" } }),
		);
	const removeTable = () => announce(`Removed ${table?.name}.`, design.revise({ table: null, columns: [] }));
	const drawFile = (/** @type {unknown} */ name, /** @type {string} */ id, /** @type {() => void} */ remove) =>
		html`<div class="row wide file"><span>${name}</span><button type="button" id=${id} class="quiet push" @click=${remove}>Remove</button></div>`;
	const turn = html`<label class="row small tick"><input type="checkbox" name="landscape" .checked=${Boolean(top.landscape)}
		@change=${() => set("landscape", !top.landscape)}>Landscape</label>`;
	return html`<div class="card options">
		<details open><summary>Field</summary>${drawField(chosen.value)}</details>
		<details open><summary>Sheet and spreadsheet</summary><div class="fields">
			${top.background ? drawFile(top.background, "remove-form", removeForm) : [drawSheetMenu(values.page ?? "", (to) => set("page", to), nothing, false), turn]}
			${table ? drawFile(table.name, "remove-table", removeTable) : nothing}
			<div class="row wide">${filePicker({ id: "form-file", accept: PICTURES, single: true, busy }, "Write on a form", openFiles)}
				${filePicker({ id: "table-file", accept: ".csv,.tsv,.xlsx", single: true, busy }, "Use a spreadsheet", openFiles)}
				${filePicker({ id: "layout-file", busy }, "Open a layout", openFiles)}
				<button type="button" id="new-layout" @click=${() => announce("Started a new layout.", design.revise(BLANK))}>Start again</button></div>
		</div></details>
		<details open><summary>Hand and pen</summary><div class="fields">${drawHandMenu()}${drawSettings(["pen", "colour"], { values, set })}</div></details>
	</div>`;
}

export function draw() {
	if (!design.loaded || !letter.loaded) return nothing;
	const { top, files, fields } = design.value;
	const lastSheet = Math.max(1, ...Object.values(fields).map((field) => field.sheet ?? 1));
	const { value, refusal } = blankQuery.about("", { layout: top, files, sheet: sheet.value, lastSheet });
	const help = "Lay fields on a card, an envelope or your own form. Drop a spreadsheet, and each row is written.";
	return html`${heading("Fill in cards and forms", help)}${problem(refusal)}
		<div class="forms">${value ? drawStage(value) : html`<div class="table stage"></div>`}${drawOptions()}</div>`;
}
