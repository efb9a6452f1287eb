/** @import { Changed } from "../core/messages.js" */
/** @import { Owner } from "../core/roster.js" */
/** @import { Place } from "./region.js" */
import { call, detailsOf, route } from "../core/api.js";
import { unlessDoubted } from "../core/dialog.js";
import { download, filePicker, formOf, isPicture } from "../core/files.js";
import { act, announce, isRunning, say, undoing } from "../core/messages.js";
import { actionButton } from "../core/widgets.js";
import { plural } from "../core/wording.js";
import { html, nothing, repeat } from "../libraries/index.js";
import { askForRegion } from "./region.js";

/** @typedef {{id: string, picture: string, misfit: boolean}} Reference */
/** @typedef {{references: Reference[], enough: number, scans: boolean}} Enrolment */
/** @typedef {Changed & {added: {id: string, file: string, found?: Place}[]}} Enrolled */

/** @type {Map<string, {file: File, found?: Place}>} the pictures that this tab has made references of, by reference */
const sources = new Map();

/**
 * Adds references. The server judges them first, and the user is asked about any that seem another person's.
 * @param {Owner} signer
 * @param {File[]} files
 * @param {Record<string, string>} fields
 * @param {() => void} [then] runs if they are taken
 */
export const enrol = (signer, files, fields, then) =>
	unlessDoubted({ title: `Is this ${signer.name}’s signature?`, confirm: "Yes, add it" }, async (insist) => {
		/** @type {Enrolled} */
		const change = await call(
			"POST",
			route`signers/${signer.id}/references`,
			formOf(files, { ...fields, insist: String(insist) }),
		);
		then?.();
		for (const { id, file: name, found } of change.added) {
			const file = files.find((each) => each.name === name);
			if (file && isPicture(file)) sources.set(id, { file, found });
		}
		if (change.added.length === 0) say(`${signer.name} has that signature already. Sign afresh to add another.`);
		else announce(`Added ${plural(change.added.length, "reference")} for ${signer.name}.`, undoing(change));
	});

/**
 * @param {Owner} signer
 * @param {File[]} files
 */
export const enrolFiles = (signer, files) =>
	act(`signer ${signer.id} files ${files[0].name}`, async () => {
		try {
			await enrol(signer, files, {});
		} catch (error) {
			if (files.length > 1) throw error;
			detailsOf(error, "no-signature");
			await askForRegion(files[0], { note: "None was found." }, (region) => enrol(signer, files, { region }));
		}
	});

/**
 * @param {Owner} signer
 * @param {Reference} reference
 * @param {number} index
 */
function drawReference(signer, { id, picture, misfit }, index) {
	const name = `reference ${index + 1}`;
	const key = `signer ${signer.id} reference ${id}`;
	const remove = async () => {
		/** @type {Changed} */
		const change = await call("DELETE", route`signers/${signer.id}/references/${id}`);
		announce(`Removed a reference of ${signer.name}.`, undoing(change));
	};
	const source = sources.get(id);
	const mark = () =>
		source && askForRegion(source.file, source, (region) => enrol(signer, [source.file], { region, replaces: id }));
	return html`<figure class="paper" data-id=${id} aria-busy=${isRunning(key)}><img src=${picture} alt=${name}>
		<button type="button" class="remove" aria-label="Remove ${name}" @click=${() => act(key, remove)}>×</button>
		${source ? html`<button type="button" class="mark small" aria-label="Show where ${name} was found" @click=${() => act(key, mark)}>Where?</button>` : nothing}
		${misfit ? html`<span class="badge warn">Odd one</span>` : nothing}</figure>`;
}

/**
 * @param {Owner} signer
 * @param {Enrolment} enrolment
 */
export function drawReferences(signer, { references, enough }) {
	const gaps = Array.from(
		{ length: Math.max(0, enough - references.length) },
		(_, i) => html`<div class="gap muted" aria-hidden="true">${references.length + i + 1}</div>`,
	);
	const busy = isRunning(`signer ${signer.id} files`);
	const save = () => download(route`signers/${signer.id}/template`);
	return html`<aside id="reference-card" class="card stack">
		<h2>References of ${signer.name}</h2>
		<div id="references" class="thumbnails" aria-busy=${busy}>
			${repeat(
				references,
				({ id }) => id,
				(reference, i) => drawReference(signer, reference, i),
			)}${gaps}</div>
		<div class="row push-down">
			${filePicker({ id: "reference-files", busy }, "Add files", (files) => enrolFiles(signer, files))}
			${actionButton({ id: "save-template", look: "quiet", disabled: references.length === 0 }, "Download template", save)}
		</div>
	</aside>`;
}
