/** Where on the scene the pointer is. A key may be pressed long after it came to rest there. */
import { Signal } from "../foundry/signal.js";

export const pointerMoved = new Signal();

/** @type {XY|undefined} on the screen */
let place;

/** @returns {XY|undefined} undefined while it is over a window or the sidebar */
export const pointerOnScene = () => place && canvas.stage?.toLocal(place);

export function followPointer() {
	addEventListener(
		"pointermove",
		({ target, clientX, clientY }) => {
			place = target instanceof Element && target.closest("#board") ? { x: clientX, y: clientY } : undefined;
			pointerMoved.emit();
		},
		{ capture: true, passive: true }
	);
}
