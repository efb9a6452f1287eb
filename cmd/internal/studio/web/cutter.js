/** @import { Figure, Labels, Point, Run } from "./cuts.js" */
/** @import { Ink } from "./types.js" */
import { drawRun, figureOf, labelsOf, NO_CHAR, runsOf } from "./cuts.js";
import { makeSVG } from "./dom.js";

/** In pixels: how near ink must be to the brush, and how far a click may slip. */
const REACH = 12;
const SLIP = 4;
/** A line scrolls rather than give each letter fewer pixels than this. */
const LETTER_WIDTH = 40;

/** A sample's ink, on which cuts can be moved and ink given to letters. It fires "change" when its labels do. */
export class Cutter extends EventTarget {
	/** @type {Labels} */
	labels = [];
	/** The label of the chosen letter. */
	letter = 0;
	#box;
	#svg = makeSVG("svg", {});
	/** @type {string[]} */
	#chars = [];
	/** @type {Figure} */
	#figure = { width: 0, height: 0, strokes: [] };
	/** @type {Labels[]} */
	#history = [];
	/** @type {{start: Point, moved: boolean, cut?: [Run, Run]} | undefined} */
	#drag;

	/** @param {HTMLElement} box */
	constructor(box) {
		super();
		this.#box = box;
		box.append(this.#svg);
		this.#svg.onpointerdown = (event) => this.#press(event);
		this.#svg.onpointermove = (event) => this.#move(event);
		this.#svg.onpointerup = this.#svg.onpointercancel = (event) => this.#lift(event);
	}

	get edited() {
		return this.#history.length > 0;
	}

	/** @param {Ink} ink */
	load(ink) {
		const width = Math.max(this.#box.clientWidth, LETTER_WIDTH * ink.text.length);
		this.#figure = figureOf(ink, { width, height: 260 });
		this.#svg.setAttribute("width", String(Math.floor(this.#figure.width)));
		this.#svg.setAttribute("height", String(this.#figure.height));
		this.#chars = [...ink.text];
		this.labels = labelsOf(ink);
		this.#history = [];
		this.choose(0);
	}

	/** @param {number} letter */
	choose(letter) {
		this.letter = letter;
		this.#draw();
		this.#svg.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
	}

	/** Takes all ink from the chosen letter, so that it is not learned. */
	reject() {
		this.#edit(() => {
			this.labels = this.labels.map((row) => row.map((label) => (label === this.letter ? NO_CHAR : label)));
		});
	}

	undo() {
		this.labels = this.#history.pop() ?? this.labels;
		this.#draw();
	}

	/**
	 * @param {() => void} change
	 * @param {boolean} [continued] it is undone together with the change before
	 */
	#edit(change, continued) {
		if (!continued) this.#history.push(structuredClone(this.labels));
		change();
		this.#draw();
	}

	/** @param {Run} run */
	#give({ stroke, from, to }) {
		this.#edit(() => this.labels[stroke].fill(this.letter, from, to));
	}

	/**
	 * Starts the second run at another point. Each keeps at least one.
	 * @param {[Run, Run]} cut
	 * @param {number} point
	 */
	#moveCut([before, after], point) {
		const at = Math.max(before.from + 1, Math.min(point, after.to - 1));
		this.labels[before.stroke].fill(before.label, before.from, at).fill(after.label, at, after.to);
	}

	/** @param {PointerEvent} event */
	#pointOf(event) {
		const { left, top } = this.#svg.getBoundingClientRect();
		return { x: event.clientX - left, y: event.clientY - top };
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

	/** @param {PointerEvent} event */
	#press(event) {
		if (event.button !== 0 || !event.isPrimary) return;
		// A handle's own listener has begun the drag of a cut.
		this.#drag ??= { start: this.#pointOf(event), moved: false };
		this.#svg.setPointerCapture(event.pointerId);
	}

	/** @param {PointerEvent} event */
	#move(event) {
		if (!this.#drag) return;
		const { start, moved, cut } = this.#drag;
		const place = this.#pointOf(event);
		if (!moved && Math.hypot(place.x - start.x, place.y - start.y) < SLIP) return;
		this.#drag.moved = true;
		this.#edit(() => (cut ? this.#moveCut(cut, this.#nearest(place, cut).point) : this.#brush(place)), moved);
	}

	/** @param {Point} place */
	#brush(place) {
		for (const [stroke, points] of this.#figure.strokes.entries()) {
			for (const [i, { x, y }] of points.entries()) {
				if (Math.hypot(x - place.x, y - place.y) < REACH) this.labels[stroke][i] = this.letter;
			}
		}
	}

	/**
	 * A click chooses the letter under it, or gives unused ink to the chosen one.
	 * @param {PointerEvent} event
	 */
	#lift(event) {
		const drag = this.#drag;
		this.#drag = undefined;
		if (!drag || drag.moved || drag.cut || event.type !== "pointerup") return;
		const { run, distance } = this.#nearest(drag.start, runsOf(this.labels));
		if (distance >= REACH) return;
		if (run.label === NO_CHAR) this.#give(run);
		else this.choose(run.label);
	}

	/** @param {Run} run */
	#nameOf = ({ label }) => this.#chars[label] ?? "no letter";

	/** @param {Run} run */
	#drawPiece(run) {
		const piece = drawRun(this.#figure, run);
		piece.classList.toggle("chosen", run.label === this.letter);
		const ariaLabel = `Give the ink of ${this.#nameOf(run)} to ${this.#chars[this.letter]}`;
		Object.assign(piece, { role: "button", tabIndex: 0, ariaLabel });
		piece.onkeydown = (event) => {
			if (event.key !== "Enter" && event.key !== " ") return;
			event.preventDefault();
			this.#give(run);
		};
		return piece;
	}

	/** @param {[Run, Run]} cut */
	#drawHandle(cut) {
		const [before, after] = cut;
		const { x, y } = this.#figure.strokes[after.stroke][after.from];
		const handle = makeSVG("circle", {
			class: "cut",
			cx: x,
			cy: y,
			r: 7,
			role: "slider",
			tabindex: 0,
			"aria-label": `Cut between ${this.#nameOf(before)} and ${this.#nameOf(after)}`,
			"aria-valuemin": before.from + 1,
			"aria-valuemax": after.to - 1,
			"aria-valuenow": after.from,
		});
		handle.onpointerdown = (event) => {
			this.#drag = { start: this.#pointOf(event), moved: false, cut };
		};
		handle.onkeydown = (event) => {
			const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
			if (!step) return;
			event.preventDefault();
			this.#edit(() => this.#moveCut(cut, after.from + step * (event.shiftKey ? 5 : 1)));
		};
		return handle;
	}

	#draw() {
		const runs = runsOf(this.labels);
		const handles = runs.flatMap((run, i) => (run.from > 0 ? [this.#drawHandle([runs[i - 1], run])] : []));
		const parts = [...runs.map((run) => this.#drawPiece(run)), ...handles];
		const focused = [...this.#svg.children].findIndex((each) => each.matches(":focus-visible"));
		this.#svg.replaceChildren(...parts);
		parts[Math.min(focused, parts.length - 1)]?.focus();
		this.dispatchEvent(new Event("change"));
	}
}
