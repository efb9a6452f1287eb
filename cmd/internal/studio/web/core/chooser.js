/** @import { Changed } from "./messages.js" */
/** @import { Owner } from "./roster.js" */
import { effect, html, nothing, signal, untracked } from "../libraries/index.js";
import { call, route } from "./api.js";
import { ask, closeQuestion } from "./dialog.js";
import { recall, remember } from "./memory.js";
import { act, announce, isRunning, say, undoing } from "./messages.js";
import { refreshRoster, roster } from "./roster.js";
import { menu } from "./widgets.js";

/** The hand or the signer that this tab is working on. */
class Chooser {
	#noun;
	#chosen;

	/** @param {"hand" | "signer"} noun */
	constructor(noun) {
		this.#noun = noun;
		this.#chosen = signal(recall(`${noun}-id`, ""));
		/** @type {Owner | undefined} */
		let shown;
		effect(() => {
			const [before, now] = [shown, this.current];
			shown = now;
			untracked(() => {
				const lost = before && !this.all.some(({ id }) => id === before.id);
				if (lost && !isRunning(`delete ${before.id}`)) say(`“${before.name}” has been deleted.`);
				if (now) this.choose(now.id); // so that the choice stays when others come and go
			});
		});
	}

	/** @returns {Owner[]} */
	get all() {
		return roster.value?.[`${this.#noun}s`] ?? [];
	}

	get current() {
		return (
			this.all.find(({ id }) => id === this.#chosen.value) ?? this.all.find(({ empty }) => !empty) ?? this.all.at(0)
		);
	}

	/** @param {string} id */
	choose(id) {
		this.#chosen.value = id;
		remember(`${this.#noun}-id`, id);
	}

	/**
	 * Chooses one that has just been made.
	 * @param {string} id
	 */
	async welcome(id) {
		await refreshRoster();
		this.choose(id);
	}

	/** @param {(owner: Owner) => unknown} [then] */
	add(then) {
		ask({
			title: `New ${this.#noun}`,
			body: () => nameField("What is the person’s name?", ""),
			confirm: "Start",
			run: async (answers) => {
				/** @type {Owner} */
				const owner = await call("POST", `${this.#noun}s`, answers.get("name"));
				await this.welcome(owner.id);
				then?.(owner);
			},
		});
	}

	/** @param {Owner} owner */
	#manage(owner) {
		const path = route`${this.#noun}s/${owner.id}`;
		const remove = () => {
			closeQuestion();
			void act(`delete ${owner.id}`, async () => {
				/** @type {Changed} */
				const change = await call("DELETE", path);
				announce(`Deleted “${owner.name}”.`, () => undoing(change)().then(() => this.welcome(owner.id)));
			});
		};
		ask({
			title: owner.name,
			body: () => html`${nameField("Name", owner.name)}
				<button type="button" id="delete-owner" class="danger aside" @click=${remove}>Delete this ${this.#noun}</button>`,
			confirm: "Rename",
			run: async (answers) => {
				/** @type {Changed} */
				const change = await call("PUT", `${path}/name`, answers.get("name"));
				announce(`Renamed “${owner.name}”.`, undoing(change));
			},
		});
	}

	draw() {
		const owner = this.current;
		if (!owner) return nothing;
		/** @type {import("./widgets.js").Choice[]} */
		const choices = this.all.map(({ id, name }) => [id, name]);
		return html`<div class="chooser">
			${menu({ id: "owner", label: `Current ${this.#noun}` }, choices, owner.id, (id) => this.choose(id))}
			<button type="button" id="manage-owner" class="quiet" @click=${() => this.#manage(owner)}>Rename or delete</button>
			<button type="button" id="new-owner" class="quiet" @click=${() => this.add()}>New ${this.#noun}</button>
		</div>`;
	}
}

/**
 * @param {string} label
 * @param {string} name
 */
const nameField = (label, name) =>
	html`<label class="field">${label}<input name="name" value=${name} required maxlength="50" autocomplete="off" autofocus></label>`;

export const hands = new Chooser("hand");
export const signers = new Chooser("signer");

/** Returns the current hand. The server sees to it that there is one. */
export const currentHand = () => /** @type {Owner} */ (hands.current);

/** Marks the ID of one of the user's own hands, where a bundled hand's name could stand. */
export const OWN = "my:";
