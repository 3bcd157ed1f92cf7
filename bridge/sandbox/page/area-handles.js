/** What can be done with an area on the map: dragging it, and pulling its rim. Both handles take keys too. */
import { removeArea } from "sandbox/area-controls.js";
import { followDrag, isLive, STEPS } from "sandbox/handles.js";
import { edit } from "sandbox/link.js";
import { byId, filled } from "viewer/dom.js";

/** @type {ShownArea|null|undefined} */
let shown;

/** @type {(type: "moveArea"|"pullArea", end: "origin"|"rim") => (start: PointerEvent) => void} */
const dragBy = (type, end) => start => {
	if (!isLive() || !shown || start.button) return;
	start.preventDefault(); // which would take the focus to the map
	byId(end === "rim" ? "area-rim" : "area-grip").focus();
	followDrag(start, shown[end], step => edit({ type, ...step }));
};

/** @param {KeyboardEvent} event */
function onKey(event) {
	const step = event.shiftKey ? undefined : STEPS[event.key];
	if (!step && event.key !== "Delete") return;
	event.preventDefault();
	event.stopPropagation(); // the same keys move and remove the chosen token
	if (!step) return removeArea();
	return edit({ type: "stepArea", ...step });
}

export function startAreaHandles() {
	byId("area").onpointerdown = byId("area-grip").onpointerdown = dragBy("moveArea", "origin");
	byId("area-rim").onpointerdown = dragBy("pullArea", "rim");
	byId("area-grip").onkeydown = byId("area-rim").onkeydown = onKey;
	byId("stars").onpointerdown = event => event.stopPropagation();
}

/** @param {ShownMap} map */
export function showAreaHandles({ area }) {
	shown = area;
	byId("area-handles").classList.toggle("absent", !area);
	if (!area) return;
	filled(byId("area-grip"), { cx: area.origin[0], cy: area.origin[1] });
	const label = area.isPointed ? "Turn the area" : "Size the area";
	filled(byId("area-rim"), { cx: area.rim[0], cy: area.rim[1], "aria-label": label });
}
