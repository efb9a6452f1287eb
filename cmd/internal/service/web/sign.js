/** @import { Stroke } from "../../pad/pad.js" */
import { Pad } from "../../pad/pad.js";

/** @typedef {"enroll" | "verify"} Role */
/** @typedef {"good" | "warn" | "bad" | ""} Tone */

/** Signatures that the page takes for one enrolment. */
const REFERENCES = 5;

/** @type {Record<"genuine" | "unknown" | "forgery", [Tone, string]>} */
const VERDICTS = {
	genuine: ["good", "Accepted. This is the signature of"],
	unknown: ["warn", "Too close to call. Sign again, at your usual pace, as"],
	forgery: ["bad", "Not accepted. Check the name and sign again: this does not match"],
};

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
	const found = document.getElementById(id);
	if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
	return found;
}

const entry = element("entry", HTMLFormElement);
const signing = element("signing", HTMLFormElement);
const token = element("token", HTMLInputElement);
const name = element("name", HTMLInputElement);
const progress = element("progress", HTMLProgressElement);
const outcome = element("outcome", HTMLElement);
const clear = element("clear", HTMLButtonElement);
const back = element("back", HTMLButtonElement);
const submit = element("submit", HTMLButtonElement);
const replace = element("replace", HTMLButtonElement);
const leave = element("leave", HTMLButtonElement);
const pad = new Pad(element("pad", HTMLCanvasElement), "signature");

/** @type {{token: string, role: Role} | undefined} kept in memory only */
let session;
/** @type {Stroke[][]} the signatures before the one on the pad */
let references = [];
let busy = false;

/** What the server would not do. */
class Refusal extends Error {
	/** @param {{code: string, message: string}} body */
	constructor({ code, message }) {
		super(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
		this.code = code;
	}
}

/**
 * @param {string} operation
 * @param {string | undefined} bearer
 * @param {object} [body]
 * @returns {Promise<unknown>}
 */
async function call(operation, bearer, body) {
	const response = await fetch(`v1/${operation}`, {
		headers: { Authorization: `Bearer ${bearer}`, "Content-Type": "application/json" },
		...(body && { method: "POST", body: JSON.stringify(body) }),
	});
	if (!response.ok) throw new Refusal(await response.json());
	return response.json();
}

/**
 * @param {Tone} tone
 * @param {string} text
 */
function say(tone, text) {
	outcome.className = `notice ${tone}`;
	outcome.textContent = text;
	replace.hidden = true;
	if (text) outcome.scrollIntoView({ block: "nearest" });
}

function show() {
	const enrolling = session?.role === "enroll";
	const step = references.length + 1;
	entry.hidden = Boolean(session);
	signing.hidden = leave.hidden = !session;
	progress.hidden = !enrolling;
	progress.max = REFERENCES;
	progress.value = references.length;
	back.hidden = references.length === 0;
	back.disabled = leave.disabled = replace.disabled = busy;
	clear.disabled = submit.disabled = busy || pad.strokes.length === 0;
	submit.textContent = !enrolling ? "Verify" : step < REFERENCES ? "Next" : "Enrol";
	element("title", HTMLElement).textContent = !session
		? "Ductus signatures"
		: enrolling
			? "Enrol a signer"
			: "Verify a signature";
	element("prompt", HTMLElement).textContent = enrolling
		? `Signature ${step} of ${REFERENCES}, at your usual pace.`
		: "Sign at your usual pace.";
}

/**
 * Does one request at a time, and says why if it fails.
 * @param {() => Promise<void>} work
 */
async function attempt(work) {
	if (busy) return;
	busy = true;
	say("", "");
	show();
	try {
		await work();
	} catch (error) {
		const refused = error instanceof Refusal;
		say(
			"bad",
			refused ? error.message : "The server did not answer. Check that ductus serve is running, and try again.",
		);
		replace.hidden = !(refused && error.code === "enrolled");
	} finally {
		busy = false;
		show();
	}
}

async function enter() {
	const bearer = token.value.trim();
	const { role } = /** @type {{role: Role}} */ (await call("role", bearer));
	session = { token: bearer, role };
	token.value = "";
	show();
	name.focus();
}

/** @param {boolean} overwrite */
async function enrol(overwrite) {
	const all = [...references, pad.strokes].map((strokes) => ({ ink: { strokes } }));
	const answer = await call("enroll", session?.token, { signer: name.value, references: all, replace: overwrite });
	const { signer, warnings = [] } = /** @type {{signer: string, warnings?: string[]}} */ (answer);
	references = [];
	pad.reset();
	if (warnings.length > 0) say("warn", `${signer} is enrolled, but ${warnings.join("; and ")}.`);
	else say("good", `${signer} is enrolled. To check a signature, change to the verify token.`);
}

async function verify() {
	const signer = name.value;
	const answer = await call("verify", session?.token, { signer, signature: { ink: { strokes: pad.strokes } } });
	const [tone, text] = VERDICTS[/** @type {{decision: keyof typeof VERDICTS}} */ (answer).decision];
	pad.reset(); // a signature is good for one attempt, and the next person should not see it
	say(tone, `${text} ${signer}.`);
}

/** @param {Stroke[]} [strokes] for the pad to start from */
function turnTo(strokes) {
	pad.reset(strokes);
	say("", "");
	show();
}

entry.addEventListener("submit", (event) => {
	event.preventDefault();
	attempt(enter);
});
signing.addEventListener("submit", (event) => {
	event.preventDefault();
	if (session?.role === "verify") attempt(verify);
	else if (references.length + 1 === REFERENCES) attempt(() => enrol(false));
	else {
		references.push(pad.strokes);
		turnTo();
	}
});
replace.addEventListener("click", () => attempt(() => enrol(true)));
clear.addEventListener("click", () => turnTo());
back.addEventListener("click", () => turnTo(references.pop()));
leave.addEventListener("click", () => {
	session = undefined;
	references = [];
	turnTo();
	token.focus();
});
// The offer to replace a template holds only for the name that was refused.
name.addEventListener("input", () => say("", ""));
pad.addEventListener("change", () => {
	say("", "");
	show();
});
token.focus();
