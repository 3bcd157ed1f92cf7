/** The legend lists what is on the map, and nothing else. */
import { SIDE_SIGNS } from "viewer/attack.js";
import { byId, html, path, svg } from "viewer/dom.js";

const SHAPES = {
	star: "M12,0l1.5,4 4.2,.2-3.3,2.6 1.1,4.1-3.5,-2.4-3.5,2.4 1.1,-4.1-3.3,-2.6 4.2,-.2Z",
	fill: "M0,0h24v12H0Z",
	line: "M0,6H24",
	dot: "M7,6a5,5 0 1 0 10,0a5,5 0 1 0 -10,0",
};

/** By shape, the name of each set of classes. */
const NAMES = {
	fill: {
		bright: "bright",
		dim: "dim",
		dark: "dark",
		"lit bright": "bright, by a lamp",
		"lit dim": "dim, by a lamp",
		"darkness-source": "darkness source",
		"area light-smoke": "light smoke",
		"area heavy-smoke": "heavy smoke",
		"area darkness-smoke": "marked darkness",
		"area marked-cover": "marked as cover",
		"area-cells": "filled by the area",
	},
	line: {
		solid: "wall",
		limited: "terrain wall",
		"one-way": "one-way wall",
		window: "window",
		"see-through": "stops no light",
		marked: "wall marked as cover",
		door: "door",
		"open-door": "open door",
		"locked-door": "locked door",
		"secret-door": "secret door",
		region: "region or floor",
		fire: "line of fire",
		"fire unseen": "target not seen",
		hider: "what hides it",
		"lamp-ray": "light on the target",
		"blocked-ray": "stopped light",
		stopper: "what stops the light",
		cover: "cover",
		ray: "clear ray",
		"ray stopped": "stopped ray",
		"area-outline": "the area's shape",
		shield: "what spares a token",
		throw: "the throw",
	},
	dot: { lamp: "lamp", "lamp off": "lamp that is off", origin: "the area's origin" },
	star: { "best-aim": "a best aim" },
};
const SIDE_NAMES = { friend: "friend of the players", neutral: "neutral", foe: "foe" };
const TOKEN_NAMES = {
	caught: "caught",
	friend: "friend who is caught",
	spared: "spared",
	hidden: "hidden token",
	elsewhere: "at another height",
};

/**
 * @param {keyof typeof SHAPES} shape
 * @param {string} kind
 * @param {string} name
 */
const entry = (shape, kind, name) =>
	html("li", {}, svg("svg", { width: 24, height: 12 }, path(kind, SHAPES[shape])), name);

/** @param {ShownToken["side"]} side */
export const sideSign = side =>
	svg(
		"svg",
		{ class: "side", viewBox: "-1 -1 2 2", role: "img", "aria-label": side },
		path(`side-${side}`, SIDE_SIGNS[side])
	);

/** @param {ShownMap} map each of its bands and rings is listed, since it may lie off the screen */
export function drawLegend({ bands, area, tokens }) {
	const drawn = byId("camera").querySelectorAll("[class]:not(.absent *)");
	const kinds = new Set(
		Array.from(drawn, element => element.getAttribute("class")?.replace(/^area (?=lit|bright|dim|dark)/, ""))
	);
	byId("legend").replaceChildren(
		...Object.entries(NAMES).flatMap(([shape, names]) =>
			Object.entries(names).flatMap(([kind, name]) =>
				kinds.has(kind) ? entry(/** @type {keyof typeof SHAPES} */ (shape), kind, name) : []
			)
		),
		...[...new Set(tokens.map(({ side }) => side))]
			.sort()
			.map(side => html("li", { class: "of-a-side" }, sideSign(side), SIDE_NAMES[side])),
		...Object.entries(TOKEN_NAMES).flatMap(([kind, name]) =>
			byId("tokens").querySelector(`.${kind}`) ? entry("dot", `token ${kind}`, name) : []
		),
		...bands.map(({ label }) => entry("line", "band", label)),
		...(area?.rings ?? []).map(({ label }) => entry("line", "area-ring", label))
	);
}
