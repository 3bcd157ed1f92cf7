/** Draws the tokens and the attack between them. Whatever is not at the height of the shown floor is faded. */
import { victimOf } from "viewer/area.js";
import { byId, classes, filled, path, svg } from "viewer/dom.js";
import { outlineOf } from "viewer/floor.js";

const MARKS = /** @type {const} */ ({
	cover: "cover",
	stopper: "stopper",
	hider: "hider",
	blocked: "blocked-ray",
	lamp: "lamp-ray",
});

/**
 * @param {{feet: number, level: string}} one
 * @param {Storey} floor
 */
export const isOn = (one, floor) => one.feet === floor.feet && one.level === floor.level;

/**
 * @param {ShownToken} token
 * @param {string} kind
 */
const ovalOf = ({ id, x, y, width, height }, kind) =>
	svg("ellipse", { class: kind, "data-id": id, cx: x, cy: y, rx: width / 2, ry: height / 2 });

/** The sides differ in shape as well as in colour. Each fits into a circle of radius 1. */
export const SIDE_SIGNS = {
	friend: "M-.85,0a.85,.85 0 1 0 1.7,0a.85,.85 0 1 0 -1.7,0",
	neutral: "M-.7,-.7h1.4v1.4h-1.4Z",
	foe: "M0,-1 1,.8H-1Z",
};

/**
 * @param {ShownToken} token
 * @param {Storey} floor
 */
const signOf = (token, floor) =>
	filled(path(classes({ [`side-${token.side}`]: true, elsewhere: !isOn(token, floor) }), SIDE_SIGNS[token.side]), {
		transform: `translate(${token.x} ${token.y}) scale(${Math.min(token.width, token.height) / 4})`,
	});

/**
 * @param {ShownMap} map
 * @param {Storey} floor
 * @param {string|undefined} chosen the id of a token that the user has picked
 */
export function drawTokens({ tokens, attacker, marks, area }, floor, chosen) {
	const bottomUp = tokens.toSorted((a, b) => Number(isOn(a, floor)) - Number(isOn(b, floor)) || b.width - a.width);
	document.body.classList.toggle("one-side", new Set(tokens.map(({ side }) => side)).size < 2);
	byId("sides").replaceChildren(...bottomUp.map(token => signOf(token, floor)));
	byId("tokens").replaceChildren(
		...bottomUp.map(token => {
			const fate = victimOf(area, token.id)?.fate;
			const roles = classes({
				token: true,
				attacker: token.id === attacker?.id,
				target: marks.some(({ id }) => id === token.id),
				"in-the-way": marks.some(({ creatures }) => creatures?.includes(token.id)),
				caught: fate === "caught",
				friend: fate === "friend",
				spared: fate === "spared",
				hidden: token.hidden,
				elsewhere: !isOn(token, floor),
				chosen: token.id === chosen,
			});
			return filled(ovalOf(token, roles), {}, [svg("title", {}, [token.name, ...token.statuses].join(", "))]);
		})
	);
}

/** @param {Marks} marks */
const linesOf = marks => [
	...(marks.rays ?? []).map(([end, stopped]) => path(stopped ? "ray stopped" : "ray", [marks.fire[0], end])),
	...Object.entries(MARKS).flatMap(([key, kind]) => {
		const line = marks[/** @type {keyof typeof MARKS} */ (key)];
		return line ? path(kind, line) : [];
	}),
	path(marks.unseen ? "fire unseen" : "fire", marks.fire),
];

/**
 * @param {ShownMap} map
 * @param {Storey} floor
 */
export function drawAttack({ attacker, marks, bands }, floor) {
	byId("bands").setAttribute("transform", `translate(${attacker?.x ?? 0} ${attacker?.y ?? 0})`);
	byId("bands").replaceChildren(
		...bands.flatMap(({ ring }) => (ring.length ? path("band", `M${ring.join(" ")}Z`) : []))
	);
	byId("marks").replaceChildren(
		...marks.map(one => svg("g", { class: classes({ elsewhere: !isOn(one, floor) }) }, ...linesOf(one)))
	);
}

/**
 * @param {Spotlight[]} spotlights
 * @param {ShownToken[]} tokens
 */
export function drawSpotlights(spotlights, tokens) {
	byId("spotlights").replaceChildren(
		...spotlights.flatMap(spot => {
			if ("token" in spot) return tokens.filter(({ id }) => id === spot.token).map(token => ovalOf(token, ""));
			if ("radius" in spot) return svg("circle", { cx: spot.x, cy: spot.y, r: spot.radius });
			return /** @type {SVGElement} */ (path("", "path" in spot ? spot.path : outlineOf(spot.layers)));
		})
	);
}
