/** @import { Changed } from "../core/messages.js" */
/** @import { Owner } from "../core/roster.js" */
import { call, detailsOf, route } from "../core/api.js";
import { hands } from "../core/chooser.js";
import { ask, unlessDoubted } from "../core/dialog.js";
import { formOf, isPicture, isText } from "../core/files.js";
import { act, announce, say, undoing } from "../core/messages.js";
import { nameFiles, plural } from "../core/wording.js";
import { html } from "../libraries/index.js";
import { addPhotos } from "../photo/photos.js";

/** @typedef {Changed & {added: number, corrected: number, doubtful: number}} Imported */
/** @typedef {{files: string[], pictures: string[], lines: number}} Untranscribed */

/**
 * Takes files of any kind: pictures are shown as lines, each hand file becomes a hand, and ink joins the given one.
 * @param {Owner} hand
 * @param {File[]} files
 */
export async function bringIn(hand, files) {
	if (files.some(isPicture) && files.every((file) => isPicture(file) || isText(file))) return addPhotos(hand, files);
	const handFiles = files.filter(({ name }) => /\.hand$/i.test(name));
	const others = files.filter((file) => !handFiles.includes(file));
	const [first] = files;
	await act(`import ${hand.id} ${first.name} ${first.lastModified}`, async () => {
		for (const file of handFiles) await adopt(file);
		if (others.length > 0) await importInk(hand, others);
	});
}

/** @param {File} file */
async function adopt(file) {
	/** @type {Changed & Owner} */
	const hand = await call("POST", "hand-files", formOf([file]));
	await hands.welcome(hand.id);
	announce(`Brought in “${hand.name}” as a hand of its own.`, undoing(hand));
}

/**
 * @param {Owner} hand
 * @param {File[]} files
 */
async function importInk(hand, files) {
	const upload = (transcript = "") =>
		unlessDoubted({ title: `Add this to ${hand.name}?`, confirm: "Add it anyway" }, async (insist) => {
			const form = formOf(files, { transcript, insist: String(insist) });
			report(hand, nameFiles(files), await call("POST", route`hands/${hand.id}/files`, form));
		});
	try {
		await upload();
	} catch (error) {
		const ink = /** @type {Untranscribed} */ (detailsOf(error, "untranscribed"));
		ask({
			title: "What does the ink say?",
			body: () => drawTranscriptForm(ink),
			confirm: "Add it",
			run: (answers) => upload(String(answers.get("transcript"))),
		});
	}
}

/**
 * @param {Owner} hand
 * @param {string} source
 * @param {Imported} imported
 */
function report(hand, source, imported) {
	const { added, corrected, doubtful } = imported;
	if (added + corrected === 0) return say(`${hand.name} has the samples of ${source} already.`);
	const news = [
		added > 0 && `Added ${plural(added, "sample")} from ${source} to ${hand.name}.`,
		corrected > 0 && `Gave ${plural(corrected, "sample")} of ${hand.name} a new transcript.`,
		doubtful > 0 && `Check ${doubtful} under Review: the ink does not look like the text.`,
	];
	announce(news.filter(Boolean).join(" "), undoing(imported));
}

/** @param {Untranscribed} ink */
function drawTranscriptForm({ files, pictures, lines }) {
	const source = nameFiles(files.map((name) => ({ name })));
	return html`<div id="untranscribed" class="paper">${pictures.map((src) => html`<img src=${src} alt="Ink without a transcript">`)}</div>
		<label class="field">There is no transcript for ${source}. Type a line of text for each line of ink: it seems to have ${lines}.
			<textarea name="transcript" rows=${Math.min(lines + 1, 8)} required autofocus></textarea></label>`;
}
