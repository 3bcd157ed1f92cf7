/** Tick boxes in a panel, for the parts of a shot that a system's dialog has no field for. */
import { refill, tickBox } from "../foundry/dom.js";
import { partText } from "./shot-words.js";

/**
 * Whether a part adds a number to the roll, or would if it were not left out.
 * @param {Part} part
 */
export const hasNumber = part => Boolean(part.isOff ? part.overruled?.value : part.value);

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
		box.checked = !parts[at].isOff;
		box.onchange = () =>
			box.checked ? volley.overrule([row], parts[at].kind, undefined) : leaveOut(volley, [row], parts[at]);
	});
}
