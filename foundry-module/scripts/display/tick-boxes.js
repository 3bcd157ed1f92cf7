/** Tick boxes in a panel, for the parts of a shot that a system's dialog has no field for. */
import { refill, tickBox } from "../foundry/dom.js";
import { counts } from "../shot/shot.js";
import { partText } from "./shot-words.js";
import { isOfAnotherKind } from "./words.js";

/**
 * Whether a part adds a number to the roll, or would if it were not left out.
 * @param {Part} part
 */
export const hasNumber = part => Boolean(part.isOff ? part.overruled?.value : part.value);

/**
 * Whether a part is a cause that the engine has found besides range, light and cover, counted or not.
 * @param {Part} part
 */
export const isOtherCause = part =>
	isOfAnotherKind(part) &&
	part.source !== "system" &&
	Boolean(part.offer ?? counts((part.isOff && part.overruled) || part));

/**
 * Leave a part out for some targets. One that the user has put in is taken back, so that what it replaced returns.
 * @param {import("../shot/volley.js").Volley} volley
 * @param {ShotRow[]} rows
 * @param {Part} part
 */
export const leaveOut = (volley, rows, { kind, source }) =>
	volley.overrule(rows, kind, source === "user" ? undefined : "off");

/**
 * Show a box for each of some parts of a target's shot.
 * @param {HTMLElement} holder
 * @param {import("../shot/volley.js").Volley} volley
 * @param {ShotRow} row
 * @param {Part[]} parts
 */
export function showTickBoxes(holder, volley, row, parts) {
	// The boxes outlast the row and its parts, so that one keeps the focus when it is ticked.
	refill(holder, parts.map(partText), () => parts.map(part => tickBox(partText(part), true, () => {})));
	holder.querySelectorAll("input").forEach((box, at) => {
		const part = parts[at];
		box.checked = part.offer ? part.source === "user" && !part.isOff : !part.isOff;
		// A status of the attacker is one thing, whatever the targets; but its grappler is only one of them.
		const isShared = part.kind.startsWith("attacker") && part.kind !== "attackerGrappled";
		const rows = isShared ? volley.rows : [row];
		box.onchange = () => (box.checked ? volley.overrule(rows, part.kind, part.offer) : leaveOut(volley, rows, part));
	});
}
