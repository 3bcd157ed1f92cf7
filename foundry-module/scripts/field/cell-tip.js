/** What a picture says of the cell under the pointer. */
import { showFloats } from "../display/floats.js";
import { isLabelHovered } from "../display/label.js";
import { pointerMoved, pointerOnScene } from "../display/pointer.js";
import { cellAt } from "../display/zones.js";
import { make } from "../foundry/dom.js";
import { drag, dragChanged } from "../foundry/drag.js";
import { onEach } from "../foundry/hooks.js";
import { WatcherMarks } from "./watcher-marks.js";

/** @type {import("./overlay.js").Painting|undefined} */
let painting;
/** @type {[number, number, number]|undefined} */
let shownCell;
const marks = new WatcherMarks();

function follow() {
	const [place, grid] = [painting && pointerOnScene(), canvas.scene?.grid];
	const cell =
		painting && place && grid && !drag && !isLabelHovered() ? cellAt(painting.cells, place, grid) : undefined;
	if (cell === shownCell) return;
	shownCell = cell;
	const tip = cell && painting?.tipOn?.(cell[2]);
	marks.show(tip?.watchers);
	if (!cell || !tip || !grid) return showFloats("cell", []);
	const space = { x: cell[0] - grid.size / 2, y: cell[1] - grid.size / 2, width: grid.size, height: grid.size };
	const element = make("div", { id: "dps-bridge-cell", className: "dps-bridge-tip" }, ...tip.content);
	return showFloats("cell", [{ element, space: () => space }]);
}

pointerMoved.listen(follow);
dragChanged.listen(follow);
onEach(["hoverToken", "canvasPan"], follow);

/** @param {import("./overlay.js").Painting} [shown] */
export function giveTipsFor(shown) {
	painting = shown;
	follow();
}
