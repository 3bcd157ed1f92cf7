/** What floats over the map: the words for the cell under the pointer, and for a token that has been dragged. */
import { TINTS } from "module/grades.js";
import { spread } from "module/spread.js";
import { cellAt } from "module/zones.js";
import { elementsOf } from "sandbox/drawing.js";
import { camera, mapPointOf, scale, screenSize, toScreen } from "viewer/camera.js";
import { byId, html } from "viewer/dom.js";

/**
 * @typedef {object} Tips
 * @property {[number, number, number][]} cells
 * @property {{type: number, size: number}} grid
 * @property {(index: number) => {text: string, watchers?: ShownToken[]}} tipOn
 */

/** @type {Tips|undefined} */
let tips;
/** @type {Point|undefined} on the map */
let pointer;
/** @type {Rect|undefined} */
let draggedTo;

/** @param {Pick<ShownToken, "x"|"y"|"width"|"height">} token */
export const rectOf = ({ x, y, width, height }) => ({ x: x - width / 2, y: y - height / 2, width, height });

/**
 * @param {string} id
 * @param {Rect|undefined} space on the map; without one, the element is hidden
 */
function float(id, space) {
	const element = Object.assign(byId(id), { hidden: !space });
	if (!space) return;
	const [[x, y], [width, height]] = [toScreen([space.x, space.y]), screenSize()];
	const anchor = { x, y, width: space.width * scale(), height: space.height * scale() };
	const label = { anchor, width: element.offsetWidth, height: element.offsetHeight };
	const panels = ["field-legend", "way-line"].flatMap(other => {
		const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = byId(other);
		return other !== id && offsetWidth ? { x: offsetLeft, y: offsetTop, width: offsetWidth, height: offsetHeight } : [];
	});
	const [box] = spread([label], { width, height }, { onTheMap: [], panels });
	element.hidden = !box;
	if (box) Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px` });
}

function showCell() {
	const cell = tips && pointer && cellAt(tips.cells, { x: pointer[0], y: pointer[1] }, tips.grid);
	const { text = "", watchers = [] } = (cell && tips?.tipOn(cell[2])) || {};
	const rings = watchers.map(({ x, y, width }) => ({ x, y, radius: 0.6 * width, colour: TINTS.minusOne.colour }));
	const size = tips?.grid.size ?? 0;
	byId("watchers").replaceChildren(...elementsOf({ rings }, size));
	byId("cell-tip").textContent = text;
	float("cell-tip", cell && rectOf({ x: cell[0], y: cell[1], width: size, height: size }));
}

/** @param {Tips} [shown] */
export function giveTips(shown) {
	tips = shown;
	showCell();
}

export function hideWay() {
	draggedTo = undefined;
	byId("way").replaceChildren();
	float("way-line", undefined);
}

/**
 * The line of a drag. It stays until the next edit.
 * @param {SandboxState} state
 * @param {Edit} [done]
 * @returns {Questions}
 */
export function* followWay({ frame: { map } }, done) {
	const token = done?.type === "moveToken" ? map.tokens.find(({ id }) => id === done.token) : undefined;
	if (done?.type !== "moveToken" || !token) return hideWay();
	const { way } = yield { type: "way", token: token.id, start: done.start };
	if (!way) return hideWay();
	const signs = way.provokes.map(({ x, y }) => ({ x, y, text: "⚔", colour: TINTS.minusFour.colour }));
	byId("way").replaceChildren(...elementsOf({ signs }, map.ground.cell));
	byId("way-line").replaceChildren(...way.lines.map(line => html("div", {}, line)));
	return float("way-line", (draggedTo = rectOf(token)));
}

export function startTips() {
	/** @param {PointerEvent} event */
	function follow(event) {
		pointer = event.type === "pointerleave" || event.buttons ? undefined : mapPointOf(event);
		showCell();
	}
	for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) byId("map").addEventListener(type, follow);
	camera.addEventListener("move", () => {
		showCell();
		float("way-line", draggedTo);
	});
}
