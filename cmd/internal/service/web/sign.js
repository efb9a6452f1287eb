/** @import { Stroke } from "../../pad/pad.js" */
import { Pad } from "../../pad/pad.js";

/** @typedef {"enroll" | "verify"} Role */
/** @typedef {"good" | "warn" | "bad" | ""} Tone */
/** @typedef {{id: string, label: string, take: () => unknown}} Offer a way on from a message */
/**
 * The signatures that have been given under one name, and what the user has agreed to for it.
 * @typedef {{references: Stroke[][], replaces: string, twoStyles: boolean}} Enrolment
 */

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
const cancel = element("cancel", HTMLButtonElement);
const clear = element("clear", HTMLButtonElement);
const back = element("back", HTMLButtonElement);
const submit = element("submit", HTMLButtonElement);
const leave = element("leave", HTMLButtonElement);
const pad = new Pad(element("pad", HTMLCanvasElement), "signature");

/** @type {{token: string, role: Role} | undefined} kept in memory only */
let session;
/** @type {Map<string, Enrolment>} by name, so that no signature counts for another name than it was given under */
const enrolments = new Map();
let signer = "";
/** The signer for whom the page is asking for the enrol token. */
let unlocking = "";
let busy = false;

function enrolment() {
	const begun = enrolments.get(signer) ?? { references: [], replaces: "", twoStyles: false };
	enrolments.set(signer, begun);
	return begun;
}

/** What the server would not do. */
class Refusal extends Error {
	/** @param {{code: string, message: string, retryAfter?: number}} body */
	constructor({ code, message, retryAfter }) {
		super(sentence(message));
		this.code = code;
		this.retryAfter = retryAfter;
	}
}

/** @param {string} message */
const sentence = (message) => `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;

/**
 * @template [Answer=unknown]
 * @param {string} operation
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
async function call(operation, body, bearer = session?.token) {
	const response = await fetch(`v1/${operation}`, {
		headers: { Authorization: `Bearer ${bearer}`, "Content-Type": "application/json" },
		...(body && { method: "POST", body: JSON.stringify(body) }),
	});
	if (!response.ok) throw new Refusal(await response.json());
	return response.json();
}

/** Returns a key under which the server repeats its answer to a request, if the first was lost. */
const newRetryKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/** @param {Stroke[]} strokes */
const specimenOf = (strokes) => ({ ink: { strokes } });

/**
 * @param {Tone} tone
 * @param {string} text
 * @param {Offer[]} offers
 */
function say(tone, text, ...offers) {
	outcome.className = `notice ${tone}`;
	outcome.textContent = text;
	const buttons = offers.map(({ id, label, take }) =>
		Object.assign(document.createElement("button"), { id, type: "button", textContent: label, onclick: take }),
	);
	element("offers", HTMLElement).replaceChildren(...buttons);
	if (text) element("answer", HTMLElement).scrollIntoView({ block: "nearest" });
}

function show() {
	const enrolling = session?.role === "enroll";
	const given = enrolment().references.length;
	entry.hidden = Boolean(session) && !unlocking;
	signing.hidden = leave.hidden = !entry.hidden;
	cancel.hidden = element("unlock-help", HTMLElement).hidden = !unlocking;
	element("token-help", HTMLElement).hidden = Boolean(unlocking);
	element("unlock-help", HTMLElement).textContent = `To unlock ${unlocking}, paste the content of enroll.token.`;
	progress.hidden = !enrolling;
	progress.max = REFERENCES;
	progress.value = given;
	back.hidden = given === 0;
	back.disabled = leave.disabled = name.readOnly = pad.locked = busy;
	clear.disabled = submit.disabled = busy || pad.strokes.length === 0;
	document.body.ariaBusy = String(busy);
	submit.textContent = !enrolling ? "Verify" : given + 1 < REFERENCES ? "Next" : "Enrol";
	const title = enrolling ? "Enrol a signer" : "Verify a signature";
	element("title", HTMLElement).textContent = session ? title : "Ductus signatures";
	element("prompt", HTMLElement).textContent = enrolling
		? `Signature ${given + 1} of ${REFERENCES}, at your usual pace.`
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
		if (error instanceof Refusal) say("bad", error.message, ...(error.retryAfter ? [unlockOffer()] : []));
		else {
			const again = { id: "again", label: "Try again", take: () => attempt(work) };
			say("bad", "The server did not answer. Check that ductus serve is running, and try again.", again);
		}
	} finally {
		busy = false;
		show();
	}
}

/** @returns {Offer} */
function unlockOffer() {
	const locked = signer;
	const take = () => {
		if (session?.role === "enroll") return attempt(() => unlock(locked, session?.token));
		unlocking = locked;
		turnTo();
		token.focus();
	};
	return { id: "unlock", label: `Unlock ${locked}`, take };
}

/**
 * @param {string} locked
 * @param {string | undefined} bearer
 */
async function unlock(locked, bearer) {
	await call("unlock", { signer: locked }, bearer);
	unlocking = "";
	say("good", `${locked} is unlocked, and can sign again.`);
}

async function enter() {
	// Chat programs and word processors put quotes round what is pasted, and a header cannot hold the curly ones.
	const bearer = token.value.replace(/[^!-~]|["'`]/g, "");
	if (unlocking) await unlock(unlocking, bearer);
	else {
		/** @type {{role: Role}} */
		const { role } = await call("role", undefined, bearer);
		session = { token: bearer, role };
	}
	token.value = "";
	show();
	name.focus();
}

/** @typedef {{enrolled?: string, misfits?: number[], twoStyles?: boolean}} Check */

/**
 * Reports whether the name is free, or the user has chosen to replace its holder. If not, it offers that.
 * @param {Check} check
 */
function admitName({ enrolled }) {
	const begun = enrolment();
	if (!enrolled || begun.replaces) return true;
	const take = () => {
		begun.replaces = enrolled;
		say("warn", `The new signatures will replace those of ${enrolled} for good.`);
	};
	const replace = { id: "replace", label: "Replace their signatures", take };
	say("bad", `${enrolled} is already enrolled. Give another name, or replace them.`, replace, unlockOffer());
	return false;
}

/** Says at once if the name is in use. Any other problem shows with the first signature. */
async function checkName() {
	const asked = signer;
	if (session?.role !== "enroll" || !asked) return;
	/** @type {Promise<Check>} */
	const checking = call("check", { signer, references: [] });
	const check = await checking.catch(() => ({}));
	if (asked === signer && !busy) admitName(check);
}

/** Judges the signature on the pad, and takes it or asks about it. */
async function offerReference() {
	const begun = enrolment();
	const all = [...begun.references, pad.strokes];
	/** @type {Check} */
	const check = await call("check", { signer, references: all.map(specimenOf) });
	if (!admitName(check)) return;
	const [odd = all.length - 1] = check.misfits ?? [];
	if (begun.twoStyles || !(check.twoStyles || check.misfits?.length)) return takeReference(all);
	const drop = () => {
		begun.references = all.toSpliced(odd, 1);
		turnTo();
	};
	const keep = () => {
		begun.twoStyles = true;
		return takeReference(all);
	};
	say(
		"warn",
		`Signature ${odd + 1} does not look like the others. If it is another person’s, both would pass as ${signer}.`,
		{ id: "drop", label: `Drop signature ${odd + 1}`, take: drop },
		{ id: "keep", label: `Keep it: ${signer} signs both ways`, take: keep },
	);
}

/** @param {Stroke[][]} references */
function takeReference(references) {
	const begun = enrolment();
	if (references.length < REFERENCES) {
		begun.references = references;
		return turnTo();
	}
	const { replaces, twoStyles } = begun;
	const request = {
		signer: replaces || signer,
		references: references.map(specimenOf),
		replace: Boolean(replaces),
		twoStyles,
		retryKey: newRetryKey(),
	};
	busy = false; // the check is over, and a retry must repeat only this request
	return attempt(async () => {
		/** @type {{signer: string, warnings?: string[]}} */
		const { signer: enrolled, warnings = [] } = await call("enroll", request);
		enrolments.clear();
		pad.show([]);
		if (warnings.length > 0) say("warn", `${enrolled} is enrolled, but ${warnings.join("; and ")}.`);
		else say("good", `${enrolled} is enrolled. To check a signature, change to the verify token.`);
	});
}

function verify() {
	const request = { signer, signature: specimenOf(pad.strokes), retryKey: newRetryKey() };
	pad.show([]); // a signature is good for one attempt, whatever comes of it, and the next person must not find it
	return attempt(async () => {
		/** @type {{decision: keyof typeof VERDICTS, retryAfter?: number, message?: string}} */
		const { decision, retryAfter, message = "" } = await call("verify", request);
		const [tone, text] = VERDICTS[decision];
		if (retryAfter) say("bad", `Not accepted. ${sentence(message)}`, unlockOffer());
		else say(tone, `${text} ${request.signer}.`);
	});
}

/** @param {Stroke[]} strokes for the pad to start from */
function turnTo(strokes = []) {
	pad.show(strokes);
	say("", "");
	show();
}

entry.addEventListener("submit", (event) => {
	event.preventDefault();
	attempt(enter);
});
signing.addEventListener("submit", (event) => {
	event.preventDefault();
	if (session?.role === "verify") verify();
	else attempt(offerReference);
});
cancel.addEventListener("click", () => {
	unlocking = "";
	turnTo();
});
clear.addEventListener("click", () => turnTo());
back.addEventListener("click", () => turnTo(enrolment().references.pop()));
leave.addEventListener("click", () => {
	session = undefined;
	enrolments.clear();
	turnTo();
	token.focus();
});
name.addEventListener("input", () => {
	const begun = enrolment().references.length > 0;
	const before = signer;
	signer = name.value.trim();
	if (signer === before) return;
	turnTo(begun ? [] : pad.strokes);
	if (begun) say("", `A new name starts again. To go on with ${before}, type that name.`);
});
name.addEventListener("change", checkName);
pad.addEventListener("change", () => {
	say("", "");
	show();
});
signer = name.value.trim();
token.focus();
