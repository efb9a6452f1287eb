/** @import { Owner } from "../core/roster.js" */
/** @import { Result } from "./scores.js" */
import { call, route } from "../core/api.js";
import { download } from "../core/files.js";
import { actionButton, formatChoices, menu, oneEach, setter } from "../core/widgets.js";
import { sentence } from "../core/wording.js";
import { html, nothing, signal } from "../libraries/index.js";
import { signed, TONES } from "./scores.js";

/** @typedef {Result & {title: string, help: string, picture: string, ink?: unknown, problem: string}} Trial */
/** @typedef {{version: string, seed: number, variants: Trial[], forgeries: Trial[]}} Trials */

const OUTCOMES = { genuine: "Accepted", unknown: "Unsure", forgery: "Rejected" };

const trialsOf = oneEach(() => signal(/** @type {Trials | undefined} */ (undefined)));
const format = signal("png");

/**
 * @param {Owner} signer
 * @param {string} id
 * @param {string} heading
 * @param {Trial[]} trials
 */
function drawGroup(signer, id, heading, trials) {
	if (trials.length === 0) return nothing;
	const scored = trials.filter(({ problem }) => !problem);
	const accepted = scored.filter(({ decision }) => decision === "genuine");
	const save = (/** @type {Trial[]} */ chosen) => () =>
		download(route`signature-files/${format.value}`, {
			name: `${signer.name} ${id}`,
			signatures: chosen.map(({ title, ink }) => ({ name: `${signer.name} ${title}`, ink })),
		});
	const drawTrial = (/** @type {Trial} */ trial, /** @type {number} */ i) => {
		const { title, help, picture, problem, score, decision } = trial;
		if (problem)
			return html`<figure class="tile paper"><strong>${title}</strong><span class="note">${sentence(problem)}</span></figure>`;
		return html`<figure class="tile paper"><img src=${picture} alt="">
			<span class="caption"><strong>${title}</strong><span class="badge ${TONES[decision]}">${OUTCOMES[decision]} ${signed(score)}</span></span>
			<span class="note">${help}</span>${actionButton({ id: `save-${id}-${i}`, look: "quiet small push-down" }, "Save", save([trial]))}</figure>`;
	};
	return html`<div class="row"><h3 class="small">${heading}: ${accepted.length} of ${scored.length} accepted</h3>
			${actionButton({ id: `save-${id}`, look: "push", disabled: scored.length === 0 }, "Save all", save(scored))}</div>
		<div class="tiles">${trials.map(drawTrial)}</div>`;
}

/** @param {Owner} signer */
export function drawTrials(signer) {
	const latest = trialsOf(signer.id);
	const make = async () => {
		const seed = (latest.value?.seed ?? 0) + 1;
		/** @type {Trials} */
		const made = await call("POST", route`signers/${signer.id}/attacks`, seed);
		latest.value = { ...made, seed, version: signer.version };
	};
	const trials = latest.value?.version === signer.version ? latest.value : undefined;
	const formats = formatChoices(["png", "svg", "jsonl", "inkml"]);
	const shown = trials
		? html`<div id="trials" class="stack">
			<label class="row small">Save as ${menu({ id: "trial-format" }, formats, format.value, setter(format))}
				<span class="muted">PNG and SVG are pictures. JSON Lines and InkML are pen ink.</span></label>
			${drawGroup(signer, "variants", "Natural variants", trials.variants)}
			${drawGroup(signer, "forgeries", "Forgeries", trials.forgeries)}</div>`
		: nothing;
	return html`<div class="card stack wide">
		<div class="row">
			<div><h2>Variants and forgeries</h2>
				<p class="muted small">These are made from the references themselves, so they show the worst case.</p></div>
			${actionButton({ id: "attack", key: `attack ${signer.id}`, look: "push", disabled: signer.empty }, "Make and score them", make)}
		</div>
		${shown}
	</div>`;
}
