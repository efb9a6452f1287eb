/** @import { Guides } from "./paint.js" */
import { HEIGHT, paintGuides, paintStroke } from "./paint.js";
import { PalmGuard } from "./palm.js";

/**
 * One trace from pen-down to pen-up, as in ink JSON Lines. Only a pen has pressure.
 * @typedef {{x: number[], y: number[], t: number[], p?: number[]}} Stroke
 */

/** A touch that ended this soon before a pen came down, in milliseconds, was the palm landing. */
const PALM_LEAD = 700;
/** The pause that is recorded between restored strokes and the next, in milliseconds. */
const RESUME_GAP = 300;
/** The bit of PointerEvent.buttons that is set while a pen's tip, a finger or the left button is down. */
const TIP = 1;

/**
 * Captures strokes from a pen, finger or mouse on a canvas. It fires "press" when a stroke begins, "change" when the
 * user has changed the strokes, and "lift" when the stroke has been added or dropped.
 */
export class Pad extends EventTarget {
	/** No stroke can begin. */
	locked = false;
	#canvas;
	#context;
	#guides;
	#palms = new PalmGuard();
	/** @type {Stroke[]} */
	#strokes = [];
	/** @type {{stroke: Stroke, pointer: number, touch: boolean} | undefined} */
	#active;
	/** @type {WeakMap<Stroke, number>} when each touch ended */
	#touches = new WeakMap();
	/** @type {number | undefined} the event time at which t is 0 */
	#zero;
	/** CSS pixels to a unit of the strokes. */
	#scale = 1;

	/**
	 * @param {HTMLCanvasElement} canvas has the class "pad", which sizes it
	 * @param {Guides} guides
	 */
	constructor(canvas, guides) {
		super();
		this.#canvas = canvas;
		this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
		this.#guides = guides;
		canvas.addEventListener("pointerdown", (event) => this.#press(event));
		canvas.addEventListener("pointermove", (event) => this.#move(event));
		canvas.addEventListener("pointerup", (event) => this.#lift(event));
		canvas.addEventListener("pointercancel", (event) => this.#lift(event));
		canvas.addEventListener("contextmenu", (event) => event.preventDefault());
		// Without this, Safari takes quick pen strokes for gestures of its own and drops them.
		canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
		new ResizeObserver(() => this.#paint(true)).observe(canvas);
	}

	/** The finished strokes. The pad never changes an array that it has given out. */
	get strokes() {
		return this.#strokes;
	}

	/**
	 * Shows other strokes, without firing "change". A stroke under way goes on.
	 * @param {Stroke[]} strokes
	 */
	show(strokes) {
		if (strokes === this.#strokes) return;
		this.#strokes = strokes;
		if (!this.#active) this.#zero = undefined; // time spent correcting is not writing
		this.#paint(true);
	}

	/** @param {Stroke[]} strokes */
	#change(strokes) {
		if (strokes.length < this.#strokes.length) this.#zero = undefined;
		this.#strokes = strokes;
		this.#paint();
		this.dispatchEvent(new Event("change"));
	}

	/** @param {PointerEvent} event */
	#press(event) {
		if (this.#palms.rejects(event) || event.button !== 0 || this.locked) return;
		const pen = event.pointerType === "pen";
		if (pen) this.#forgetPalm();
		if (this.#active) return;
		const last = this.#strokes.at(-1)?.t.at(-1);
		this.#zero ??= event.timeStamp - (last === undefined ? 0 : last + RESUME_GAP);
		const stroke = { x: [], y: [], t: [], ...(pen && { p: [] }) };
		this.#active = { stroke, pointer: event.pointerId, touch: event.pointerType === "touch" };
		this.#canvas.setPointerCapture(event.pointerId);
		this.#extend(stroke, [event]);
		this.dispatchEvent(new Event("press"));
	}

	/** Drops what a hand drew as it came to rest, just before its pen. */
	#forgetPalm() {
		if (this.#active?.touch) this.#drop();
		const landing = performance.now() - PALM_LEAD;
		const kept = this.#strokes.filter((stroke) => (this.#touches.get(stroke) ?? landing) <= landing);
		if (kept.length < this.#strokes.length) this.#change(kept);
	}

	#drop() {
		this.#active = undefined;
		if (this.#strokes.length === 0) this.#zero = undefined;
		this.#paint();
		this.dispatchEvent(new Event("lift"));
	}

	/** @param {PointerEvent} event */
	#move(event) {
		// While a barrel button is held, the tip's landing and lifting come as moves.
		if (!this.#active && event.pointerType === "pen" && event.buttons & TIP) return this.#press(event);
		const palm = this.#palms.rejects(event);
		if (this.#active?.pointer !== event.pointerId) return;
		if (palm) return this.#drop();
		if (!(event.buttons & TIP)) return this.#lift(event);
		// Browsers deliver one move a frame, and offer the device's full rate only to secure pages.
		const moves = event.getCoalescedEvents?.() ?? [];
		this.#extend(this.#active.stroke, moves.length > 0 ? moves : [event]);
	}

	/** @param {PointerEvent} event */
	#lift(event) {
		if (this.#active?.pointer !== event.pointerId) return;
		const { stroke, touch } = this.#active;
		if (touch && event.type === "pointercancel") return this.#drop(); // the system has recognised a palm
		if (touch) this.#touches.set(stroke, performance.now());
		this.#active = undefined;
		this.#change([...this.#strokes, stroke]);
		this.dispatchEvent(new Event("lift"));
	}

	/**
	 * @param {Stroke} stroke
	 * @param {PointerEvent[]} events
	 */
	#extend(stroke, events) {
		const { left, top } = this.#canvas.getBoundingClientRect();
		const from = stroke.x.length;
		for (const event of events) {
			stroke.x.push(round((event.clientX - left) / this.#scale, 100));
			stroke.y.push(round((event.clientY - top) / this.#scale, 100));
			stroke.t.push(round(event.timeStamp - (this.#zero ?? 0), 10));
			stroke.p?.push(round(event.pressure, 1000));
		}
		paintStroke(this.#context, stroke, from);
	}

	/** @param {boolean} [rescale] */
	#paint(rescale) {
		const { clientWidth, clientHeight } = this.#canvas;
		if (clientHeight === 0) return;
		// Ink from a wider pad, as before a tablet was turned, shrinks to stay in sight.
		const right = this.#strokes.flatMap(({ x }) => x).reduce((a, b) => Math.max(a, b), 1);
		if (rescale && !this.#active) this.#scale = Math.min(clientHeight / HEIGHT, clientWidth / right);
		this.#canvas.width = Math.round(clientWidth * devicePixelRatio);
		this.#canvas.height = Math.round(clientHeight * devicePixelRatio);
		this.#context.scale(this.#scale * devicePixelRatio, this.#scale * devicePixelRatio);
		paintGuides(this.#context, this.#guides, clientWidth / this.#scale);
		for (const stroke of this.#strokes) paintStroke(this.#context, stroke);
		if (this.#active) paintStroke(this.#context, this.#active.stroke);
	}
}

/**
 * @param {number} value
 * @param {number} parts of a unit
 */
function round(value, parts) {
	return Math.round(value * parts) / parts;
}
