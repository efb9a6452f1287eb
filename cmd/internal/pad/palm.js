/** A fingertip is narrower than this, in CSS pixels, even where browsers round its size up. */
const WIDEST_FINGER = 90;
/** For this long after a pen was last near, in milliseconds, every touch is the hand that holds it. */
const PEN_MEMORY = 10_000;

/** Tells a writing finger from a resting palm. */
export class PalmGuard {
	#penSeen = Number.NEGATIVE_INFINITY;

	/**
	 * Notes a pointer event, hovering or not, and reports whether it comes from a palm.
	 * @param {PointerEvent} event
	 */
	rejects(event) {
		if (event.pointerType === "pen") this.#penSeen = performance.now();
		if (event.pointerType !== "touch") return false;
		return performance.now() - this.#penSeen < PEN_MEMORY || Math.max(event.width, event.height) > WIDEST_FINGER;
	}
}
