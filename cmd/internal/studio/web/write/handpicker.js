/** @import { Offer } from "./letter.js" */
import { route } from "../core/api.js";
import { menu } from "../core/widgets.js";
import { html, live, repeat } from "../libraries/index.js";
import { chooseHand, chosenHand, letter, offeredHands } from "./letter.js";

function invent() {
	const name = `random:${Math.floor(Math.random() * 1e6)}`;
	chooseHand(name, { invented: { ...letter.value.invented, [name]: true } });
}

/** Offers each hand by its name in its own writing. A name that the hand cannot write stays in type. */
export function drawHandPicker() {
	const chosen = chosenHand().name;
	const drawChoice = (/** @type {Offer} */ { name, label, help, version = "" }) =>
		html`<label class="chip paper" title="${label}: ${help}">
			<input type="radio" name="hand" class="unseen" value=${name} aria-label="${label}: ${help}"
				.checked=${live(name === chosen)} @change=${() => chooseHand(name)}>
			<img alt=${label} loading="lazy" src=${route`/api/nameplate?hand=${name}&text=${label}&version=${version}`}>
		</label>`;
	return html`<div id="hands" role="radiogroup" aria-label="Hand">${repeat(offeredHands(), ({ name }) => name, drawChoice)}</div>
		<button type="button" id="invent" class="quiet small" @click=${invent}>Invent a new hand</button>`;
}

/** Offers the same hands in a menu. */
export function drawHandMenu() {
	/** @type {import("../core/widgets.js").Choice[]} */
	const choices = offeredHands().map(({ name, label }) => [name, label]);
	return html`<label class="field wide">Hand${menu({ id: "hand" }, choices, chosenHand().name, (name) => chooseHand(name))}</label>`;
}
