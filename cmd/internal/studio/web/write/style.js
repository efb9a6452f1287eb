/** @import { Feature } from "../core/catalogue.js" */
import { call, route } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { announce } from "../core/messages.js";
import { Query } from "../core/query.js";
import { menu, withValue } from "../core/widgets.js";
import { capitalise, labelOf } from "../core/wording.js";
import { html, live } from "../libraries/index.js";
import { chosenStyle, offeredHands, restyle, styledHand } from "./letter.js";

/** @type {Query<{hand: string}, Record<string, number>>} */
const naturalQuery = new Query(({ hand }) => call("GET", route`style?hand=${hand}`));

/** Draws a slider for each feature of the chosen hand. Those that the user has left alone show the hand's own values. */
export function drawStyle() {
	const { controls, blend, share } = chosenStyle();
	const { hand, versions } = styledHand();
	const request = { hand, versions };
	const natural = naturalQuery.about(hand.split("@")[0], request).value;
	const drawSlider = (/** @type {Feature} */ { name, help, min, max }) => {
		const value = controls[name] ?? natural?.[name];
		const decimals = max > 10 ? 0 : 2;
		const slide = withValue((to) => restyle({ controls: { ...controls, [name]: Number(to) } }));
		return html`<label class="field" title=${capitalise(help)}>
			<span class="row">${labelOf(name)}<span class="push ${name in controls ? "" : "muted"}" aria-hidden="true">${value?.toFixed(decimals)}</span></span>
			<input type="range" name=${name} min=${min} max=${max} step=${10 ** -decimals} ?disabled=${value === undefined}
				.value=${live(String(value ?? min))} @input=${slide}></label>`;
	};
	/** @type {import("../core/widgets.js").Choice[]} */
	const blends = offeredHands().map(({ name, label }) => [name, label]);
	const reset = () => announce("Reset the style.", restyle({ controls: {}, blend: "" }));
	return html`<div id="sliders" class="fields">${catalogue.features.map(drawSlider)}</div>
		<div class="fields">
			<label class="field">Blend with${menu({ id: "blend" }, [["", "Nothing"], ...blends], blend, (to) => restyle({ blend: to }))}</label>
			<label class="field">Its share<input id="share" type="range" min="0" max="1" step="0.05" ?disabled=${!blend}
				.value=${live(String(share))} @input=${withValue((to) => restyle({ share: Number(to) }))}></label>
			<button type="button" id="reset-style" @click=${reset}>Reset style</button>
		</div>`;
}
