/** @import { Stroke } from "../../../pad/pad.js" */
import { Pad } from "../../../pad/pad.js";
import { batch, computed, effect, html, signal } from "../libraries/index.js";
import { Refusal, route } from "./api.js";
import { same } from "./merge.js";
import { dismiss } from "./messages.js";
import { Note } from "./note.js";
import { plural } from "./wording.js";

/**
 * Ink and what it says. They change, are saved and are undone only together.
 * @typedef {{text: string, strokes: Stroke[], typed?: boolean}} Draft
 */

/** @type {Draft} */
const BLANK = { text: "", strokes: [] };

/** One owner's pad with its tools. Every stroke is saved as it is made. */
export class Desk {
	#kind;
	#note;
	#pad;
	#canvas = Object.assign(document.createElement("canvas"), { className: "pad" });
	#history = signal(/** @type {Draft[]} */ ([]));
	/** The draft that the stroke under way belongs to, whatever another window does meanwhile. */
	#underPen = signal(/** @type {Draft | undefined} */ (undefined));
	#submitting = signal(false);
	#suggestion = signal("");
	#resting = computed(() => (isWork(this.#note.value) ? this.#note.value : { ...BLANK, text: this.#suggestion.value }));

	/**
	 * @param {"word" | "rewrite" | "signature"} kind
	 * @param {string} owner the ID of a hand or a signer
	 */
	constructor(kind, owner) {
		this.#kind = kind;
		// Two windows' ink is never mixed. This one's stands, unless it is blank.
		this.#note = new Note(route`${kind}/${owner}`, BLANK, (_base, mine, theirs) =>
			isWork(mine) || !isWork(theirs) ? mine : theirs,
		);
		this.#note.onDisplaced = (draft) => isWork(draft) && this.#remember(draft);
		this.#canvas.id = `${kind}-pad`;
		this.#pad = new Pad(this.#canvas, kind === "signature" ? "signature" : "writing");
		this.#pad.addEventListener("press", () => {
			this.#underPen.value = this.draft;
			dismiss();
		});
		this.#pad.addEventListener("change", () => this.put({ ...this.draft, strokes: this.#pad.strokes }));
		this.#pad.addEventListener("lift", () => {
			this.#underPen.value = undefined;
		});
		effect(() => {
			this.#pad.locked = this.locked;
			this.#canvas.ariaBusy = String(this.locked);
			this.#canvas.ariaLabel = `Pad with ${plural(this.draft.strokes.length, "stroke")}`;
			this.#pad.show(this.draft.strokes);
		});
	}

	get loaded() {
		return this.#note.loaded;
	}

	/** The draft is on its way from or to the server, and must not change. */
	get locked() {
		return !this.loaded || this.#submitting.value;
	}

	get draft() {
		return this.#underPen.value ?? this.#resting.value;
	}

	/** @param {Draft} draft */
	#remember(draft) {
		this.#history.value = [...this.#history.value, draft];
	}

	/**
	 * Replaces the draft, as a step that can be undone.
	 * @param {Draft} draft
	 */
	put(draft) {
		batch(() => {
			if (this.#resting.value !== this.draft) this.#remember(this.#resting.value);
			this.#remember(this.draft);
			this.#replace(draft);
		});
	}

	/** @param {Draft} draft */
	#replace(draft) {
		if (this.#underPen.value) this.#underPen.value = draft;
		this.#suggestion.value = draft.text;
		this.#note.value = draft;
	}

	/**
	 * Sets the text that the user has typed. A run of keys is one step.
	 * @param {string} text
	 */
	type(text) {
		const draft = { ...this.draft, text, typed: true };
		const continued = this.draft.typed && this.#history.value.at(-1)?.strokes === draft.strokes;
		if (continued) this.#replace(draft);
		else this.put(draft);
	}

	/**
	 * Gives a blank pad its text, which is saved with the first stroke.
	 * @param {string} text
	 */
	suggest(text) {
		if (this.#suggestion.value !== text && !this.#underPen.value) this.#suggestion.value = text;
	}

	undo() {
		if (this.locked) return;
		const { strokes } = this.draft;
		// Ink from an earlier visit has no history, and goes a stroke at a time.
		const before = this.#history.value.at(-1) ?? { ...this.draft, strokes: strokes.slice(0, -1) };
		batch(() => {
			this.#history.value = this.#history.value.slice(0, -1);
			this.#replace(before);
		});
	}

	/**
	 * Takes Ctrl+Z, which a browser would give to the last field that was typed in.
	 * @param {KeyboardEvent} event
	 */
	press(event) {
		const covered = document.querySelector("#question");
		if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || covered) return;
		event.preventDefault();
		this.undo();
	}

	/**
	 * Hands the draft to a task, and keeps the pad as it is meanwhile.
	 * @param {(draft: Draft) => Promise<unknown>} task
	 */
	async hold(task) {
		if (this.locked) return;
		if (this.draft.strokes.length === 0) throw new Refusal("the pad is blank; write on it first");
		this.#submitting.value = true;
		try {
			await task(this.draft);
		} finally {
			this.#submitting.value = false;
		}
	}

	/**
	 * Hands the draft to a task, and takes it off the pad only once that has succeeded.
	 * @param {(draft: Draft) => Promise<unknown>} task
	 * @param {() => string} [nextText]
	 */
	submit(task, nextText) {
		return this.hold(async (draft) => {
			await task(draft);
			this.remove(draft, nextText?.());
		});
	}

	/**
	 * Takes a draft that has been used off the pad, unless other ink has replaced it.
	 * @param {Draft} draft
	 */
	remove(draft, nextText = "") {
		if (!same(this.draft.strokes, draft.strokes)) return;
		batch(() => {
			this.#history.value = [];
			this.#replace({ text: nextText, strokes: [] });
		});
	}

	/** @param {unknown} actions the buttons that use the ink */
	draw(actions) {
		const blank = this.draft.strokes.length === 0;
		const { locked } = this;
		return html`${this.#canvas}
			<div class="row" id="${this.#kind}-tools">
				<button type="button" id="${this.#kind}-undo" ?disabled=${locked || (blank && this.#history.value.length === 0)}
					@click=${() => this.undo()}>Step back</button>
				<button type="button" id="${this.#kind}-clear" ?disabled=${locked || blank}
					@click=${() => this.put({ ...this.draft, strokes: [] })}>Clear</button>
				<span class="saved muted small">${blank ? "" : this.#note.unsaved ? "Saving…" : "Saved"}</span>
				<span class="row push">${actions}</span>
			</div>`;
	}
}

/**
 * Reports whether a draft holds anything of the user's.
 * @param {Draft} draft
 */
const isWork = ({ strokes, typed }) => strokes.length > 0 || Boolean(typed);
