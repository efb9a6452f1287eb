/** @import { Correction } from "./correction.js" */
/** @import { Labels, Point, Run } from "./cuts.js" */
import { computed, html, signal, svg } from "../libraries/index.js";
import { colourOf, figureOf, NO_CHAR, pathOf, runsOf } from "./cuts.js";

/** In pixels: how near ink must be to the brush, and how far a click may slip. */
const REACH = 14;
const SLIP = 4;
/** A line scrolls rather than give each letter fewer pixels than this. */
const LETTER_WIDTH = 44;

const windowWidth = signal(innerWidth);
addEventListener("resize", () => {
	windowWidth.value = innerWidth;
});

/** @typedef {[before: Run, after: Run]} Cut */
/** @typedef {PointerEvent & {currentTarget: SVGSVGElement}} Pointing */

/** A sample's ink, on which cuts can be moved and ink given to letters. */
export class Cutter {
	/** A finger paints ink for the chosen letter. Otherwise it scrolls, and only a mouse or a pen paints. */
	fingerPaints = signal(false);
	#correction;
	#fitted;
	/** @type {{start: Point, moved: boolean, paints: boolean, cut?: Cut} | undefined} */
	#drag;
	/** @type {Cut | undefined} the one whose handle has just been pressed */
	#pressed;

	/** @param {Correction} correction */
	constructor(correction) {
		const { ink } = correction.sample;
		this.#correction = correction;
		this.#fitted = computed(() => {
			const width = Math.max(Math.min(windowWidth.value - 64, 770), LETTER_WIDTH * ink.text.length);
			return figureOf(ink, { width, height: Math.min(260, 0.35 * innerHeight) });
		});
	}

	get #figure() {
		return this.#fitted.value;
	}

	/** @param {Run} run */
	#give({ stroke, from, to }) {
		this.#correction.editLabels((labels) => labels[stroke].fill(this.#correction.letter.label, from, to));
	}

	/**
	 * Returns the point of the runs that is nearest to a place.
	 * @param {Point} place
	 * @param {Run[]} runs
	 */
	#nearest(place, runs) {
		let best = { run: runs[0], point: 0, distance: Number.POSITIVE_INFINITY };
		for (const run of runs) {
			for (let point = run.from; point < run.to; point++) {
				const { x, y } = this.#figure.strokes[run.stroke][point];
				const distance = Math.hypot(x - place.x, y - place.y);
				if (distance < best.distance) best = { run, point, distance };
			}
		}
		return best;
	}

	/** @param {Pointing} event */
	#press = (event) => {
		const cut = this.#pressed;
		this.#pressed = undefined;
		if (event.button !== 0 || !event.isPrimary) return;
		const paints = event.pointerType !== "touch" || this.fingerPaints.value;
		this.#drag = { start: pointOf(event), moved: false, paints, cut };
		event.currentTarget.setPointerCapture(event.pointerId);
	};

	/** @param {Pointing} event */
	#move = (event) => {
		if (!this.#drag) return;
		const { start, moved, paints, cut } = this.#drag;
		const place = pointOf(event);
		if (!moved && Math.hypot(place.x - start.x, place.y - start.y) < SLIP) return;
		this.#drag.moved = true;
		if (cut) this.#correction.editLabels((labels) => moveCut(labels, cut, this.#nearest(place, cut).point), moved);
		else if (paints) this.#correction.editLabels((labels) => this.#brush(labels, place), moved);
	};

	/**
	 * @param {Labels} labels
	 * @param {Point} place
	 */
	#brush(labels, place) {
		const { label } = this.#correction.letter;
		for (const [stroke, points] of this.#figure.strokes.entries()) {
			for (const [i, { x, y }] of points.entries()) {
				if (Math.hypot(x - place.x, y - place.y) < REACH) labels[stroke][i] = label;
			}
		}
	}

	/**
	 * A click chooses the letter under it, or gives unused ink to the chosen one.
	 * @param {Pointing} event
	 */
	#lift = (event) => {
		const drag = this.#drag;
		this.#drag = undefined;
		if (!drag || drag.moved || drag.cut || event.type !== "pointerup") return;
		const { run, distance } = this.#nearest(drag.start, runsOf(this.#correction.cuts.labels));
		if (distance >= REACH) return;
		if (run.label === NO_CHAR) this.#give(run);
		else this.#correction.choose(run.label);
	};

	/** @param {Run} run */
	#nameOf = ({ label }) => [...this.#correction.text][label] ?? "no letter";

	/**
	 * @param {Run} run
	 * @param {{char: string, label: number}} letter the chosen one
	 */
	#drawPiece(run, letter) {
		const press = (/** @type {KeyboardEvent} */ event) => {
			if (event.key !== "Enter" && event.key !== " ") return;
			event.preventDefault();
			this.#give(run);
		};
		return svg`<path d=${pathOf(this.#figure, run)} class="run ${colourOf(run.label)} ${run.label === letter.label ? "chosen" : ""}"
			role="button" tabindex="0" aria-label="Give the ink of ${this.#nameOf(run)} to ${letter.char}" @keydown=${press}/>`;
	}

	/** @param {Cut} cut */
	#drawHandle(cut) {
		const [before, after] = cut;
		const { x, y } = this.#figure.strokes[after.stroke][after.from];
		const grab = () => {
			this.#pressed = cut;
		};
		const press = (/** @type {KeyboardEvent} */ event) => {
			const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
			if (!step) return;
			event.preventDefault();
			this.#correction.editLabels((labels) => moveCut(labels, cut, after.from + step * (event.shiftKey ? 5 : 1)));
		};
		return svg`<g class="cut" transform="translate(${x} ${y})" role="slider" tabindex="0"
			aria-label="Cut between ${this.#nameOf(before)} and ${this.#nameOf(after)}" aria-valuemin=${before.from + 1}
			aria-valuemax=${after.to - 1} aria-valuenow=${after.from} @pointerdown=${grab} @keydown=${press}
			@touchstart=${{ handleEvent: (/** @type {Event} */ event) => event.preventDefault(), passive: false }}>
			<circle r="15" class="reach"/><circle r="7"/></g>`;
	}

	draw() {
		const { cuts, letter } = this.#correction;
		const runs = runsOf(cuts.labels);
		return html`<div id="cutter" class="paper ${this.fingerPaints.value ? "painting" : ""}" aria-busy=${!cuts.settled}>
			<svg width=${Math.floor(this.#figure.width)} height=${this.#figure.height}
				@pointerdown=${this.#press} @pointermove=${this.#move} @pointerup=${this.#lift} @pointercancel=${this.#lift}>
				${runs.map((run) => this.#drawPiece(run, letter))}
				${runs.flatMap((run, i) => (run.from > 0 ? [this.#drawHandle([runs[i - 1], run])] : []))}
			</svg></div>`;
	}
}

/** @param {Pointing} event */
function pointOf(event) {
	const { left, top } = event.currentTarget.getBoundingClientRect();
	return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * Starts a cut's second run at another point. Each keeps at least one.
 * @param {Labels} labels
 * @param {Cut} cut
 * @param {number} point
 */
function moveCut(labels, [before, after], point) {
	const at = Math.max(before.from + 1, Math.min(point, after.to - 1));
	labels[before.stroke].fill(before.label, before.from, at).fill(after.label, at, after.to);
}
