/** The token that the user is dragging. No hook is meant for that, but its preview is refreshed like a token. */
import { on } from "./hooks.js";
import { Signal } from "./signal.js";

/**
 * @typedef {object} Drag
 * @property {Token} preview
 * @property {TokenDocument} token
 * @property {Place} place where it would land
 * @property {(XY & {action?: string})[]} waypoints those on its way there, as a document's `x` and `y`
 */

/** @type {Drag|undefined} */
export let drag;
export const dragChanged = new Signal();

/**
 * From Foundry 13 on, a drag may have waypoints. They are not public, so they count only if they end where the drag does.
 * @param {Token} original
 * @param {XY} landing
 */
function waypointsTo(original, { x, y }) {
	/** @type {Drag["waypoints"]} */
	const planned = /** @type {SystemData} */ (original)._plannedMovement?.[game.user.id]?.foundPath ?? [];
	const [end, way] = [planned.at(-1), planned.map(one => ({ x: one.x, y: one.y, action: one.action }))];
	return end?.x === x && end.y === y ? way : [{ x, y }];
}

/**
 * Of several tokens that are dragged together, the first is followed.
 * @param {Token} preview
 */
function follow(preview) {
	const original = preview._original;
	if (!preview.isPreview || !original || (drag && drag.preview !== preview)) return;
	const { x, y, elevation } = preview.document;
	const isFree = ["ShiftLeft", "ShiftRight"].some(key => game.keyboard.downKeys.has(key));
	const landing = isFree ? { x, y } : preview.getSnappedPosition({ x, y });
	const [place, waypoints] = [{ x: landing.x, y: landing.y, elevation }, waypointsTo(original, landing)];
	if (JSON.stringify([place, waypoints]) === JSON.stringify([drag?.place, drag?.waypoints])) return;
	drag = { preview, token: original.document, place, waypoints };
	dragChanged.emit();
}

function end() {
	if (!drag) return;
	drag = undefined;
	dragChanged.emit();
}

export function followDrags() {
	on("refreshToken", follow);
	on("destroyToken", token => void (token === drag?.preview && end()));
	on("canvasTearDown", end);
}
