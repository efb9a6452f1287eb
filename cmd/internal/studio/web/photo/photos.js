/** @import { Upload } from "../core/files.js" */
/** @import { Box } from "../core/preview.js" */
/** @import { Owner } from "../core/roster.js" */
import { language } from "../capture/language.js";
import { route } from "../core/api.js";
import { currentHand } from "../core/chooser.js";
import { download, filePicker, isPicture, isText, keep, PICTURES, textOf } from "../core/files.js";
import { act, isRunning, record } from "../core/messages.js";
import { Note } from "../core/note.js";
import { go, place } from "../core/place.js";
import { actionButton, oneEach } from "../core/widgets.js";
import { nameFiles } from "../core/wording.js";
import { html, nothing } from "../libraries/index.js";

/** @typedef {{text?: string, omitted?: boolean, page?: number, box?: Box}} Mending what the user has changed of a line */
/**
 * Photographs that are on their way into a hand.
 * @typedef {object} Photos
 * @property {Upload[]} files
 * @property {string} text the transcript that their lines were given
 * @property {string} typed the transcript as it stands in its field
 * @property {Record<string, Mending>} mendings by the line's key
 */

/** @type {Photos} */
export const NO_PHOTOS = { files: [], text: "", typed: "", mendings: {} };

export const photosOf = oneEach((hand) => new Note(route`photo/${hand}`, NO_PHOTOS));

/**
 * Adds pictures to those of a hand, and any text files to their transcript, and shows their lines.
 * @param {Owner} hand
 * @param {File[]} files
 */
export const addPhotos = (hand, files) =>
	act(`photos ${hand.id} ${files[0].name}`, async () => {
		const from = place.value;
		const note = photosOf(hand.id);
		const texts = await Promise.all(files.filter(isText).map(textOf));
		const kept = await keep(files.filter(isPicture));
		await note.ready();
		const added = kept.filter(({ id }) => !note.value.files.some((file) => file.id === id));
		const text = [note.value.typed, ...texts].filter(Boolean).join("\n");
		record(`Added ${nameFiles(files)}.`, note.revise({ files: [...note.value.files, ...added], text, typed: text }));
		if (place.value === from && currentHand().id === hand.id) go("photo");
	});

/** @param {Owner} hand */
export function drawPhotoPickers(hand) {
	const picker = { accept: PICTURES, busy: isRunning(`photos ${hand.id}`) };
	const add = (/** @type {File[]} */ files) => addPhotos(hand, files);
	const first = photosOf(hand.id).value.files.length === 0;
	return [
		filePicker(
			{ ...picker, id: "camera", camera: true, look: `for-touch ${first ? "primary" : ""}` },
			"Take a photo",
			add,
		),
		filePicker(
			{ ...picker, id: "photo-files", look: first ? "primary-for-mouse" : "" },
			first ? "Choose a photo" : "Add a page",
			add,
		),
	];
}

/** @param {Owner} hand */
export function drawPhotoOffer(hand) {
	const { files } = photosOf(hand.id).value;
	const resume = html`<a id="resume-photo" class="button primary" href="#photo">Go on with ${nameFiles(files)}</a>`;
	return html`<div id="photo-offer" class="drop ${hand.empty ? "" : "begun"}">
		<p><strong>Start from a page that you wrote on paper</strong><br>
			<span class="muted small">Drop a photograph or a scan here. Any page will do, and one copied from our text needs no typing.</span></p>
		<span class="row">${files.length > 0 ? resume : nothing}${drawPhotoPickers(hand)}
			${actionButton({ id: "prompt-sheet", look: "quiet" }, "Get a page to copy", () => download(route`prompt-sheet?language=${language.value}`))}</span>
	</div>`;
}
