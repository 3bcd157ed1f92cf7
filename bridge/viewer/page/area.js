/** Draws an area under the tokens, and its origin and best aims over them. */
import { byId, classes, filled, path, svg } from "viewer/dom.js";

/** A star of radius 1. */
const STAR = "M0,-1 .25,-.34 .95,-.31 .4,.13 .59,.81 0,.42 -.59,.81 -.4,.13 -.95,-.31 -.25,-.34Z";

/**
 * @param {ShownArea|null|undefined} area
 * @param {string} id of a token
 */
export const victimOf = (area, id) => area?.victims.find(victim => victim.id === id);

/**
 * A star for each aim. Where it has a direction, the star lies that way, since several may share one origin.
 * @param {ShownAim[]} aims
 * @param {ShownArea} area
 * @param {boolean} isPointed
 */
export function starsFor(aims, { origin, rim }, isPointed) {
	const away = isPointed ? Math.hypot(rim[0] - origin[0], rim[1] - origin[1]) / 2 : 0;
	return aims.map(({ x, y, direction, label }, place) => {
		const heading = (direction * Math.PI) / 180;
		const at = `translate(${x + away * Math.cos(heading)} ${y + away * Math.sin(heading)})`;
		const star = filled(path("best-aim", STAR), {}, [svg("title", {}, `Aim ${place + 1}: ${label}`)]);
		return svg("g", { transform: at }, star);
	});
}

/**
 * @param {ShownMap} map
 * @param {boolean} isOnTheFloor whether its origin is at the height that is shown
 */
export function drawArea({ area, attacker }, isOnTheFloor) {
	for (const id of ["area", "area-points"]) {
		filled(byId(id), { class: classes({ elsewhere: !isOnTheFloor }) }).replaceChildren();
	}
	if (!area) return;
	const [x, y] = area.origin;
	const lines = { "area-cells": area.cells, "area-outline": area.outline, shield: area.shields, cover: area.cover };
	byId("area").append(
		...Object.entries(lines).flatMap(([kind, line]) => (line ? path(kind, line) : [])),
		...area.rings.map(({ ring }) => path("area-ring", `M${ring.join(" ")}Z`)),
		...(area.isThrown && attacker ? [path("throw", [[attacker.x, attacker.y], area.origin])] : [])
	);
	byId("area-points").append(
		...starsFor(area.aims, area, area.isPointed),
		svg("circle", { class: "origin", cx: x, cy: y, r: 10 })
	);
}
