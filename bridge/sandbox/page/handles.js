/** Dragging on the map, and the keys that move and remove what is chosen. */
import { edit, newGesture } from "sandbox/link.js";
import { bringIntoView, mapPointOf } from "viewer/camera.js";
import { byId, onKeys } from "viewer/dom.js";
import { choose, chosenToken } from "viewer/stage.js";

/** A click that moves less than this, in pixels, leaves a token or an area where it is. */
export const SLACK = 4;
/** @type {Record<string, Step>} */
export const STEPS = {
	ArrowLeft: { right: -1 },
	ArrowRight: { right: 1 },
	ArrowUp: { down: -1 },
	ArrowDown: { down: 1 },
};

export const isLive = () => document.body.classList.contains("live");

/**
 * The token that was the last thing clicked. Delete removes no other, since some token is chosen at all times.
 * @type {string|undefined}
 */
let clickedToken;

/** @param {Event} event */
const idAt = ({ target }) => (target instanceof SVGElement ? target.dataset.id : undefined);

/**
 * Follow the pointer until it is let go. All the steps are one gesture, and the last is settled. Esc takes them back.
 * @param {PointerEvent} start
 * @param {Point} from where the thing is that it drags
 * @param {(step: {x: number, y: number, gesture: string, isSettled: boolean}) => void} onStep
 * @param {() => void} onClick for when it is let go where it was
 */
export function followDrag(start, from, onStep, onClick = () => {}) {
	start.stopPropagation();
	const [map, grip, gesture] = [byId("map"), mapPointOf(start), newGesture()];
	/** @type {{x: number, y: number}|undefined} */
	let place;
	/** @param {boolean} isSettled */
	const move = isSettled => place && onStep({ ...place, gesture, isSettled });
	const end = () => {
		map.onpointermove = map.onlostpointercapture = null;
		removeEventListener("keydown", cancelOnEscape);
	};
	/** @param {KeyboardEvent} event */
	const cancelOnEscape = ({ key }) => {
		if (key !== "Escape") return;
		end();
		edit({ type: "cancel", gesture });
	};
	addEventListener("keydown", cancelOnEscape);
	map.setPointerCapture(start.pointerId);
	map.onpointermove = event => {
		if (event.pointerId !== start.pointerId) return;
		if (!place && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK) return;
		const [x, y] = mapPointOf(event);
		place = { x: from[0] + x - grip[0], y: from[1] + y - grip[1] };
		move(false);
	};
	map.onlostpointercapture = event => {
		if (event.pointerId !== start.pointerId) return;
		end();
		if (place) move(true);
		else onClick();
	};
}

/** @param {PointerEvent} start */
function dragToken(start) {
	const id = idAt(start);
	if (!isLive() || !id || start.button) return;
	byId("map").focus(); // a field that was being typed in still belongs to the token chosen before
	choose(id);
	clickedToken = id;
	const token = chosenToken();
	if (!token) return;
	const from = /** @type {Point} */ ([token.x, token.y]);
	followDrag(start, from, step => edit({ type: "moveToken", token: id, start: from, ...step }));
}

/** @param {Step} step */
const nudge = step => () =>
	edit(({ picked }) => {
		if (picked) return { type: "stepThing", kind: picked.kind, id: picked.id, ...step };
		const token = chosenToken();
		return token && { type: "stepToken", token: token.id, ...step };
	});

function forgetTheClick() {
	clickedToken = undefined;
}

function remove() {
	const token = clickedToken === chosenToken()?.id ? clickedToken : undefined;
	forgetTheClick();
	edit(({ picked }) => {
		if (picked) return { type: "removeThing", kind: picked.kind, id: picked.id };
		return token ? { type: "removeToken", token } : undefined;
	});
}

/**
 * Keep what an arrow key has moved on the screen.
 * @param {SandboxState} state
 * @param {Edit} done
 */
export function followStep({ picked, frame }, { type }) {
	const token = chosenToken();
	if (type === "stepToken" && token) bringIntoView([token.x, token.y]);
	if (type === "stepThing" && picked) bringIntoView(picked.grip);
	if (type === "stepArea" && frame.map.area) bringIntoView(frame.map.area.origin);
}

export function startHandles() {
	byId("tokens").onpointerdown = dragToken;
	addEventListener("pointerdown", forgetTheClick, { capture: true });
	addEventListener("focusin", ({ target }) => target !== byId("map") && forgetTheClick());
	onKeys({ Escape: forgetTheClick });
	const arrows = Object.fromEntries(Object.entries(STEPS).map(([key, step]) => [key, nudge(step)]));
	onKeys({ ...arrows, Delete: remove }, () => isLive() && !document.activeElement?.closest("select, #hits, dialog"));
}
