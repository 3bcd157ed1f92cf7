/** The tools that add lamps, walls, doors, cover and smoke. Choose one, then click or drag on the map. */
import { followDrag, isLive } from "sandbox/handles.js";
import { edit } from "sandbox/link.js";
import { centreOfView, mapPointOf } from "viewer/camera.js";
import { byId, filled, onKeys } from "viewer/dom.js";
import { shownStorey } from "viewer/stage.js";

/** @type {Tool|undefined} */
let chosen;

const buttons = () => [...byId("build").querySelectorAll("button")];

/** @param {Tool} [tool] */
function take(tool) {
	chosen = tool;
	byId("draft").removeAttribute("d");
	for (const button of buttons()) button.ariaPressed = String(button.value === tool);
	byId("map").classList.toggle("building", Boolean(tool));
	byId("build-hint").textContent = buttons().find(({ value }) => value === tool)?.title ?? "";
}

/** @type {(tool: Tool, start: Point, end: Point) => void} */
function build(tool, start, end) {
	edit({ type: "build", tool, start, end, floor: shownStorey() });
	byId("draft").removeAttribute("d");
	if (tool !== "wall") take(); // walls come many in a row
}

/** @param {PointerEvent} event */
function draw(event) {
	const [tool, start] = [chosen, mapPointOf(event)];
	if (!tool || !isLive() || event.button) return;
	followDrag(
		event,
		start,
		({ x, y, isSettled }) =>
			isSettled ? build(tool, start, [x, y]) : filled(byId("draft"), { d: `M${start} ${x},${y}` }),
		() => build(tool, start, start)
	);
}

export function startBuilding() {
	for (const button of buttons()) {
		const tool = /** @type {Tool} */ (button.value);
		button.onclick = ({ detail: clickCount }) => {
			if (clickCount) take(tool === chosen ? undefined : tool);
			else build(tool, centreOfView(), centreOfView()); // by a key
		};
	}
	byId("window").addEventListener("pointerdown", draw, { capture: true });
	onKeys({ Escape: () => take() }, isLive);
}
