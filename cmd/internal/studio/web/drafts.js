/** @import { Stroke } from "../../pad/pad.js" */
import { Pad } from "../../pad/pad.js";
import { call, coalesced, connection, Refusal, route } from "./api.js";
import { find, make, makeButton, part } from "./dom.js";
import { attempt } from "./feedback.js";
import { recall, remember } from "./memory.js";

/** @typedef {{text: string, strokes: Stroke[]}} Draft */

/** Drafts that the server has yet to acknowledge, by path. The browser keeps them too, so they outlast both. */
const unsent = new Map(recall("unsent", /** @type {[string, Draft][]} */ ([])));

/** Fires "change" when a draft has been made or acknowledged. */
const outbox = new EventTarget();

function noteOutbox() {
	remember("unsent", [...unsent]);
	outbox.dispatchEvent(new Event("change"));
}

const flush = coalesced(() =>
	attempt(part("failure"), async () => {
		for (const [path, draft] of unsent) {
			await call("PUT", path, draft);
			if (unsent.get(path) === draft) unsent.delete(path);
			noteOutbox();
		}
	}),
);
connection.addEventListener("restored", flush);
void flush();

/** A pad with its tools, whose every stroke is saved as it is made. */
export class Desk {
	/** What the strokes say. */
	text = "";
	#kind;
	#path = "";
	#undo = makeButton("Undo", () => this.pad.undo());
	#clear = makeButton("Clear", () => this.pad.clear());
	#status = make("span", { className: "saved muted small" });

	/** @param {"word" | "rewrite" | "signature"} kind names the elements KIND-pad and KIND-tools */
	constructor(kind) {
		this.#kind = kind;
		const canvas = find(`${kind}-pad`, HTMLCanvasElement);
		this.pad = new Pad(canvas, kind === "signature" ? "signature" : "writing");
		this.pad.addEventListener("change", () => this.save());
		outbox.addEventListener("change", () => this.#showTools());
		part(`${kind}-tools`).append(this.#undo, this.#clear, this.#status);
		document.addEventListener("keydown", (event) => {
			const typing = event.target instanceof HTMLInputElement;
			const undoing = event.key === "z" && (event.ctrlKey || event.metaKey);
			if (undoing && !typing && canvas.offsetParent) this.pad.undo();
		});
	}

	/**
	 * Shows what was left on the pad for a hand or a signer, perhaps from another device.
	 * @param {string} name
	 */
	async open(name) {
		const path = route`drafts/${this.#kind}/${name}`;
		const before = this.pad.strokes;
		/** @type {Draft} */
		const draft = unsent.get(path) ?? (await call("GET", path));
		const current = this.pad.strokes !== before || draft.strokes.length + before.length === 0;
		if (path === this.#path && current) return;
		// Strokes made while the page was loading follow the draft's.
		const early = this.#path ? [] : this.pad.strokes;
		this.#path = path;
		this.text = draft.text;
		this.pad.reset([...draft.strokes, ...early]);
		if (early.length > 0) this.save();
		this.#showTools();
	}

	save() {
		if (!this.#path) return;
		unsent.set(this.#path, { text: this.text, strokes: this.pad.strokes });
		noteOutbox();
		void flush();
	}

	/**
	 * Replaces what is on the pad.
	 * @param {Draft} draft
	 */
	put({ text, strokes }) {
		this.text = text;
		this.pad.reset(strokes);
		this.save();
	}

	/**
	 * Hands the ink to a task, and takes it off the pad only once that has succeeded.
	 * @template T
	 * @param {(draft: Draft) => Promise<T>} task
	 */
	async submit(task) {
		const { strokes } = this.pad;
		if (strokes.length === 0) throw new Refusal("the pad is blank; write on it first", 400);
		const result = await task({ text: this.text, strokes });
		this.put({ text: this.text, strokes: this.pad.strokes.filter((stroke) => !strokes.includes(stroke)) });
		return result;
	}

	#showTools() {
		const blank = this.pad.strokes.length === 0;
		this.#undo.disabled = !this.pad.canUndo;
		this.#clear.disabled = blank;
		this.#status.textContent = blank ? "" : unsent.has(this.#path) ? "Saving…" : "Saved";
	}
}
