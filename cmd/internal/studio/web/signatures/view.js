/** @import { Owner } from "../core/roster.js" */
/** @import { Enrolment } from "./references.js" */
import { call, route } from "../core/api.js";
import { signers } from "../core/chooser.js";
import { Desk } from "../core/desk.js";
import { filePicker } from "../core/files.js";
import { complain, isRunning } from "../core/messages.js";
import { Query } from "../core/query.js";
import { actionButton, heading, oneEach, problem } from "../core/widgets.js";
import { html } from "../libraries/index.js";
import { drawReferences, enrol, enrolFiles } from "./references.js";
import { drawTrials } from "./trials.js";
import { check, checkFile, drawVerdict } from "./verdict.js";

export const title = "Signatures";

const deskOf = oneEach((signer) => new Desk("signature", signer));

/** @type {Query<Owner, Enrolment>} */
const enrolmentQuery = new Query(({ id }) => call("GET", route`signers/${id}`));

/** @param {Enrolment | undefined} enrolment */
const isComplete = (enrolment) => Boolean(enrolment && enrolment.references.length >= enrolment.enough);

/**
 * Files that are dropped on the references join them. Elsewhere, they are treated as the pad's heading says.
 * @param {File[]} files
 * @param {Element} target
 */
export function drop(files, target) {
	const signer = signers.current;
	if (!signer) return signers.add((added) => enrolFiles(added, files));
	const checking = document.querySelector("#check.primary") && !target.closest("#reference-card");
	if (!checking) return enrolFiles(signer, files);
	if (files.length > 1) return complain("drop one file to check it, or drop several on the references to add them");
	return checkFile(signer, files[0]);
}

/** @param {KeyboardEvent} event */
export function press(event) {
	if (signers.current) deskOf(signers.current.id).press(event);
}

/** @param {Enrolment} enrolment */
function advise(enrolment) {
	const { references, enough, scans } = enrolment;
	if (isComplete(enrolment)) return "Enrolled. Sign again to check it, or let someone try to forge it";
	if (scans)
		return `Add scan ${references.length + 1} of ${enough}. With fewer, many genuine signatures are not accepted`;
	return `Sign as usual: reference ${references.length + 1} of ${enough}`;
}

/**
 * @param {Owner} signer
 * @param {Enrolment} enrolment
 */
function drawPad(signer, enrolment) {
	const desk = deskOf(signer.id);
	const complete = isComplete(enrolment);
	const key = `pad ${signer.id}`;
	const inkOf = (/** @type {{strokes: unknown}} */ { strokes }) => ({ ink: JSON.stringify({ strokes }) });
	const add = () => desk.hold((draft) => enrol(signer, [], inkOf(draft), () => desk.remove(draft)));
	const judge = () => desk.submit((draft) => check(signer, undefined, inkOf(draft)));
	const picker = {
		id: "probe-file",
		single: true,
		disabled: signer.empty,
		busy: isRunning(`signer ${signer.id} check`),
	};
	return html`<div class="card stack">
		<h2 id="sign-advice" aria-live="polite">${advise(enrolment)}</h2>
		${desk.draw([
			actionButton({ id: "enrol", key, look: complete || enrolment.scans ? "" : "primary" }, "Add as reference", add),
			actionButton({ id: "check", key, look: complete ? "primary" : "", disabled: signer.empty }, "Check it", judge),
			filePicker(picker, "Check a file", ([file]) => checkFile(signer, file)),
		])}
	</div>`;
}

/** @param {Owner} signer */
function drawSigning(signer) {
	const { value, refusal } = enrolmentQuery.about(signer.id, signer);
	if (refusal) return problem(refusal);
	if (!value) return html`<p class="muted" aria-busy="true">Opening the references of ${signer.name}…</p>`;
	return html`<div id="signing" class="signing">
		${drawPad(signer, value)}${drawReferences(signer, value)}${drawVerdict(signer)}${drawTrials(signer)}</div>`;
}

export function draw() {
	const signer = signers.current;
	const nobody = html`<div class="card empty"><h2>Nobody is enrolled yet</h2>
		<p class="muted">Give a name, then sign about five times. Signatures stay on the computer that runs the studio.</p>
		<button type="button" id="first-signer" class="primary" @click=${() => signers.add()}>Enrol a signer</button></div>`;
	return html`${heading("Test a signature", "Enrol a signature, check another against it, and see how forgeries fare.", signers.draw())}
		${signer ? drawSigning(signer) : nobody}`;
}
