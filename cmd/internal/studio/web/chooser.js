import { call, route } from "./api.js";
import { make, makeButton, part } from "./dom.js";
import { ask } from "./feedback.js";
import { recall, remember } from "./memory.js";

/** The menu of the hand or signer being worked on. It fires "change" when the user picks, adds or deletes one. */
class Chooser extends EventTarget {
	/** @type {string[]} those that the server has files for */
	stored = [];
	#noun;
	#first;
	#menu;
	#remove = makeButton("Delete", () => this.#delete(), "quiet");

	/**
	 * @param {"hand" | "signer"} noun
	 * @param {string} first the name to start with, if any
	 */
	constructor(noun, first) {
		super();
		this.#noun = noun;
		this.#first = first;
		this.name = recall(noun, "");
		this.#menu = make("select", { ariaLabel: `Current ${noun}`, onchange: () => this.#choose(this.#menu.value) });
		this.element = part(`${noun}-chooser`);
		this.element.append(
			this.#menu,
			makeButton(`New ${noun}`, () => this.add(), "quiet"),
			this.#remove,
		);
	}

	/** The API path of the current one. */
	get path() {
		return route`${this.#noun}s/${this.name}`;
	}

	async refresh() {
		this.stored = await call("GET", `${this.#noun}s`);
		this.name ||= this.stored[0] ?? this.#first;
		const names = [...new Set([...this.stored, this.name])].filter(Boolean);
		this.#menu.replaceChildren(...names.map((name) => new Option(name, name, false, name === this.name)));
		this.#menu.hidden = this.#remove.hidden = !this.name;
	}

	async add() {
		const field = make("input", { required: true, maxLength: 50, ariaLabel: "Name" });
		const typed = () => field.value.trim().normalize();
		const question = { title: `New ${this.#noun}`, help: "What is the person’s name?", field, confirm: "Start" };
		if (!(await ask(question, () => call("GET", route`check-name?name=${typed()}`)))) return;
		// Some file systems ignore case, and would give both names one file.
		this.#choose(this.stored.find((name) => name.toLowerCase() === typed().toLowerCase()) ?? typed());
	}

	async #delete() {
		const lost = this.#noun === "hand" ? "The hand and all its samples" : "All the references";
		const question = { title: `Delete “${this.name}”?`, help: `${lost} will be gone for good.`, confirm: "Delete" };
		if (await ask(question, () => call("DELETE", this.path))) this.#choose("");
	}

	/** @param {string} name */
	#choose(name) {
		this.name = name;
		remember(this.#noun, name);
		this.dispatchEvent(new Event("change"));
	}
}

export const hands = new Chooser("hand", "My hand");
export const signers = new Chooser("signer", "");

/** Marks the user's own hands in a letter, as against the bundled ones. */
export const OWN = "my:";
