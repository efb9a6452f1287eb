/** @import { Reference, Trial, Verdict } from "./types.js" */
import { call, download, formOf } from "./api.js";
import { signers } from "./chooser.js";
import { button, make, makeButton, part } from "./dom.js";
import { Desk } from "./drafts.js";
import { act, ask, attempt, toast } from "./feedback.js";
import { pickFiles } from "./files.js";
import { drawTrials, drawVerdict } from "./scores.js";

/** The references that the verifier is calibrated for. It works from one. */
const ENOUGH = 5;

const desk = new Desk("signature");
const notice = part("sign-notice");
let shown = "";
let enrolled = 0;
let attacks = 0;

export async function show() {
	part("no-signer").hidden = Boolean(signers.name);
	part("signing").hidden = !signers.name;
	if (shown !== signers.name) forgetResults();
	shown = signers.name;
	if (!signers.name) return;
	await desk.open(signers.name);
	showReferences(await call("GET", signers.path));
}

/** @param {File[]} files */
export async function drop(files) {
	if (!signers.name) await signers.add();
	if (signers.name) await attempt(notice, () => enrol(formOf(files)));
}

function forgetResults() {
	part("verdict").hidden = part("trials").hidden = true;
	notice.textContent = part("attack-notice").textContent = "";
}

/** @param {Reference[]} references */
function showReferences(references) {
	enrolled = references.length;
	const gaps = Array.from({ length: Math.max(0, ENOUGH - enrolled) }, (_, i) =>
		make("div", { className: "gap muted", ariaHidden: "true" }, String(enrolled + i + 1)),
	);
	part("references").replaceChildren(...references.map(drawReference), ...gaps);
	part("sign-advice").textContent =
		enrolled < ENOUGH
			? `Sign as usual: reference ${enrolled + 1} of ${ENOUGH}`
			: "Enrolled. Sign again to check it, or let someone try to forge it";
	button("enrol").classList.toggle("primary", enrolled < ENOUGH);
	button("check").classList.toggle("primary", enrolled >= ENOUGH);
	for (const id of ["check", "choose-probe", "save-template", "attack"]) button(id).disabled = enrolled === 0;
}

/**
 * @param {Reference} reference
 * @param {number} index
 */
function drawReference({ picture, misfit }, index) {
	const name = `reference ${index + 1}`;
	const question = { title: `Remove ${name}?`, help: "You can sign again to replace it.", confirm: "Remove" };
	const remove = makeButton("×", () =>
		ask(question, async () => {
			showReferences(await call("DELETE", `${signers.path}/references/${index}`));
			forgetResults();
		}),
	);
	remove.ariaLabel = `Remove ${name}`;
	const warning = misfit ? make("span", { className: "badge warn" }, "Odd one: replace it") : "";
	return make("figure", { className: "paper" }, make("img", { src: picture, alt: name }), remove, warning);
}

/** @param {FormData} form */
async function enrol(form) {
	const before = enrolled;
	showReferences(await call("POST", `${signers.path}/references`, form));
	if (enrolled === before) toast("That signature is enrolled already. Sign afresh to add another.");
	forgetResults();
}

/** @param {FormData} form */
async function check(form) {
	/** @type {Verdict} */
	const verdict = await call("POST", `${signers.path}/verify`, form);
	const card = part("verdict");
	card.replaceChildren(...drawVerdict(verdict));
	card.hidden = false;
	card.scrollIntoView({ block: "nearest" });
}

/** @param {(form: FormData) => Promise<void>} task */
const submitPad = (task) =>
	desk.submit(({ strokes }) => {
		const form = new FormData();
		form.set("ink", JSON.stringify({ strokes }));
		return task(form);
	});

act(button("enrol"), notice, () => submitPad(enrol));
act(button("check"), notice, () => submitPad(check));
act(button("save-template"), notice, () => download(`${signers.path}/template`, signers.name));
act(button("attack"), part("attack-notice"), async () => {
	/** @type {{variants: Trial[], forgeries: Trial[]}} */
	const { variants, forgeries } = await call("POST", `${signers.path}/attacks`, ++attacks);
	const trials = part("trials");
	trials.replaceChildren(...drawTrials("Natural variants", variants), ...drawTrials("Forgeries", forgeries));
	trials.hidden = false;
});
button("first-signer").onclick = () => signers.add();
desk.pad.addEventListener("change", () => notice.replaceChildren());
pickFiles("choose-references", "reference-files", drop);
pickFiles("choose-probe", "probe-file", (files) => attempt(notice, () => check(formOf(files))));
