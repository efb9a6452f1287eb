import { signal } from "../libraries/index.js";

/** The name of the view that is shown. */
export const place = signal(location.hash.slice(1));

/**
 * Shows a view at once, and keeps the message that is on the screen.
 * @param {string} view
 */
export function go(view) {
	place.value = view;
	location.hash = view;
	scrollTo(0, 0);
}
