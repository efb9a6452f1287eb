/** @import { Entry, Preview } from "./types.js" */
import { call } from "./api.js";
import { hands, OWN } from "./chooser.js";
import { button, capitalise, find, make, part, showSVG } from "./dom.js";
import { letter, revise } from "./letter.js";

const INVENTED = "random:";
const NAMEPLATE = { page: "30x13", margin: "1", fit: "true", size: "3.6", align: "centre", valign: "middle" };

/** @type {(Entry & {label: string})[]} */
let offered = [];

/** Returns the hand that the user picked, if it still exists, or else their own, or else the first. It is empty until some are offered. */
export function currentHand() {
	const wanted = [letter.hand, OWN + hands.name].find((name) => offered.some((hand) => hand.name === name));
	return wanted ?? offered.at(0)?.name ?? "";
}

/**
 * Lists the user's hands and the bundled ones, each by its name in its own writing.
 * @param {Entry[]} bundled
 * @param {string[]} own
 */
export function offerHands(bundled, own) {
	const invented = letter.hand.startsWith(INVENTED) ? [letter.hand] : [];
	button("invent").onclick = () => {
		letter.hand = INVENTED + Math.floor(Math.random() * 1e6);
		offerHands(bundled, own);
		revise({ controls: {} });
	};
	offered = [
		...own.map((name) => ({ name: OWN + name, label: name, help: "your own hand" })),
		...bundled.map((hand) => ({ ...hand, label: capitalise(hand.name) })),
		...invented.map((name) => ({ name, label: "Invented", help: `a virtual writer, ${name}` })),
	];
	part("hands").replaceChildren(...offered.map(drawChoice));
	const blend = find("blend", HTMLSelectElement);
	blend.replaceChildren(new Option("Nothing", ""), ...offered.map(({ name, label }) => new Option(label, name)));
	if (!offered.some(({ name }) => name === letter.blend)) letter.blend = "";
	blend.value = letter.blend;
	blend.onchange = () => revise({ blend: blend.value });
}

/** @param {Entry & {label: string}} hand */
function drawChoice({ name, label, help }) {
	const radio = make("input", { type: "radio", name: "hand", value: name, className: "unseen" });
	Object.assign(radio, { checked: name === currentHand(), ariaLabel: `${label}: ${help}` });
	radio.onchange = () => revise({ hand: name, controls: {} });
	const plain = make("span", {}, label);
	const draw = async () => {
		/** @type {Preview} */
		const { svg } = await call("POST", "preview", { text: label, hand: name, settings: NAMEPLATE });
		const picture = make("img", { alt: "" });
		await showSVG(picture, svg);
		plain.replaceWith(picture);
	};
	draw().catch(() => undefined); // a name that the hand cannot write stays in type
	return make("label", { className: "chip paper", title: `${label}: ${help}` }, radio, plain);
}
