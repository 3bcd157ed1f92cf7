/** What `check` finds on the map: a list, and a ring on each place of the shown floor. */
import { edit } from "sandbox/link.js";
import { isOn } from "viewer/attack.js";
import { centreOn } from "viewer/camera.js";
import { button, byId, html, svg, whenChanged } from "viewer/dom.js";
import { lightUp, showFloorOf, shownFloor } from "viewer/stage.js";

/** A place is shown at least this large, in pixels for each cell, so that a gap can be seen. */
const CLOSE_CELL = 120;

/** @param {ShownFinding["places"][number]} place */
function isOnThisFloor({ floors }) {
	const floor = shownFloor();
	return !floors.length || floors.some(one => floor && isOn(one, floor));
}

/**
 * @param {ShownFinding} finding
 * @param {number} cell
 */
function itemOf({ code, message, remedy, places }, cell) {
	let shown = 0;
	const next = button("Show", () => {
		const place = places[shown++ % places.length];
		next.textContent = `${((shown - 1) % places.length) + 1} of ${places.length}, next`;
		if (!isOnThisFloor(place)) showFloorOf(place.floors[0]);
		centreOn([place.x, place.y], CLOSE_CELL / cell);
		lightUp([{ x: place.x, y: place.y, radius: cell / 3 }]);
	});
	const item = html("li", {}, html("b", {}, message), ` ${remedy} `, ...(places.length ? [next] : []));
	const removeAll = () => edit({ type: "removeWallsOfNoLength" });
	if (code === "zeroLengthWalls") item.append(" ", button("Remove them all", removeAll));
	return item;
}

const list = whenChanged((/** @type {string} */ listed, /** @type {number} */ cell) => {
	/** @type {ShownFinding[]} */
	const findings = JSON.parse(listed);
	byId("findings").hidden = !findings.length;
	byId("finding-count").textContent = String(findings.length);
	byId("finding-list").replaceChildren(...findings.map(finding => itemOf(finding, cell)));
});

byId("findings").ontoggle = () =>
	byId("finding-marks").classList.toggle("absent", !byId("findings").hasAttribute("open"));

/**
 * @param {SandboxState} state
 * @returns {Questions}
 */
export function* followFindings({ frame }) {
	const { findings = [] } = yield { type: "findings" };
	list(JSON.stringify(findings), frame.map.ground.cell);
	const here = findings.flatMap(({ places }) => places.filter(isOnThisFloor));
	byId("finding-marks").replaceChildren(...here.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 20 })));
}
