import { fetchFile, route } from "../core/api.js";
import { download } from "../core/files.js";
import { Note } from "../core/note.js";
import { Query } from "../core/query.js";
import { drawSettings } from "../core/stationery.js";
import { actionButton, heading, problem, setter, withValue } from "../core/widgets.js";
import { html, live, nothing, signal } from "../libraries/index.js";
import { drawHandPicker } from "../write/handpicker.js";
import { chosenHand, letter, styledHand } from "../write/letter.js";

export const title = "Font";

const choices = new Note("font", {
	text: "The quick brown fox jumps over the lazy dog.\nWe’ll meet between 10 and 11, as agreed.",
	pen: "",
	/** @type {Record<string, string>} by hand */
	names: {},
});

/** The box shows the font as a program does that applies none of its features. */
const plain = signal(false);

let loaded = 0;

const fontQuery = new Query(async (/** @type {object} */ request) => {
	const file = await fetchFile("POST", "font/ttf", request);
	const face = new FontFace(`trial-${++loaded}`, await file.arrayBuffer());
	document.fonts.add(await face.load());
	return face.family;
});

/** @param {string} name of the hand */
function drawDownloads(name) {
	const { pen, names } = choices.value;
	const save = (/** @type {string} */ format) => () =>
		download(route`font/${format}`, { ...styledHand(), pen, name: names[name] });
	return html`<div class="row">
		${actionButton({ id: "save-ttf", look: "primary" }, "Download to install", save("ttf"))}
		${actionButton({ id: "save-woff2" }, "For a web page", save("woff2"))}
		${actionButton({ id: "save-svg" }, "For a plotter", save("svg"))}
	</div>`;
}

export function draw() {
	if (!choices.loaded || !letter.loaded) return nothing;
	const { text, pen, names } = choices.value;
	const { name, label } = chosenHand();
	const { value: family, refusal, busy } = fontQuery.about(name, { ...styledHand(), pen });
	return html`${heading("Make a font", "For Word, Pages, Canva or a web page. Its letters vary, and join where the hand joins.")}
		<div class="font">
			<div class="stack trial">
				${problem(refusal)}
				<textarea id="font-trial" class="paper ${plain.value ? "plain" : ""}" aria-label="Try the font" placeholder="Type here to try it" rows="5"
					spellcheck="false" aria-busy=${busy} .style=${family ? `font-family:${family},sans-serif` : "color:transparent"}
					.value=${live(text)} @input=${withValue((typed) => choices.revise({ text: typed }))}></textarea>
				<label class="row small tick"><input type="checkbox" id="plain" .checked=${plain.value} @change=${() => setter(plain)(!plain.value)}>
					Show it as Word does until you tick Use Contextual Alternates, under Font, Advanced</label>
				${drawDownloads(name)}
			</div>
			<div class="card options">
				<details open><summary>Hand</summary>${drawHandPicker()}<p class="muted small">The style that you set under Write applies here too.</p></details>
				<details open><summary>Pen and name</summary><div class="fields">
					${drawSettings(["pen"], { values: { pen }, set: (_, to) => choices.revise({ pen: to }) })}
					<label class="field">Name in font menus<input id="font-name" maxlength="31" placeholder="Ductus ${label}" .value=${live(names[name] ?? "")}
						@input=${withValue((to) => choices.revise({ names: { ...names, [name]: to } }))}></label>
				</div></details>
			</div>
		</div>`;
}
