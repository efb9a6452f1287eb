import { catalogue } from "../core/catalogue.js";
import { recall, remember } from "../core/memory.js";
import { menu } from "../core/widgets.js";
import { labelOf } from "../core/wording.js";
import { signal } from "../libraries/index.js";

/** The language of the prompts, and of the page to copy. */
export const language = signal(recall("language", catalogue.languages[0]));

export function drawLanguages() {
	/** @type {import("../core/widgets.js").Choice[]} */
	const choices = catalogue.languages.map((name) => [name, labelOf(name)]);
	return menu({ id: "language", label: "Language to write in" }, choices, language.value, (chosen) => {
		language.value = chosen;
		remember("language", chosen);
	});
}
