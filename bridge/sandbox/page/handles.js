/** What can be done on the map itself: dragging tokens, and switching doors and lamps. */
import { edit, newGesture } from "sandbox/link.js";
import { bringIntoView, mapPointOf } from "viewer/camera.js";
import { byId, classes, filled, onKeys, svg, whenChanged } from "viewer/dom.js";
import { choose, chosenToken, showPicture, shownFloor } from "viewer/stage.js";

/** A click that moves less than this, in pixels, leaves a token or an area where it is. */
const SLACK = 4;

export const isLive = () => document.body.classList.contains("live");

/** @param {Event} event */
const idAt = ({ target }) => (target instanceof SVGElement ? target.dataset.id : undefined);

/**
 * Follow the pointer until it is let go. All the steps are one gesture, and the last is settled.
 * @param {PointerEvent} start
 * @param {Point} from where the thing is that it drags
 * @param {(step: {x: number, y: number, gesture: string, isSettled: boolean}) => void} onStep
 */
export function followDrag(start, from, onStep) {
	start.stopPropagation();
	const [map, grip, gesture] = [byId("map"), mapPointOf(start), newGesture()];
	/** @type {{x: number, y: number}|undefined} */
	let place;
	/** @param {boolean} isSettled */
	const move = isSettled => place && onStep({ ...place, gesture, isSettled });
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
		map.onpointermove = map.onlostpointercapture = null;
		move(true);
	};
}

/** @param {PointerEvent} start */
function dragToken(start) {
	const id = idAt(start);
	if (!isLive() || !id || start.button) return;
	byId("map").focus(); // a field that was being typed in still belongs to the token chosen before
	choose(id);
	const token = chosenToken();
	if (token) followDrag(start, [token.x, token.y], step => edit({ type: "moveToken", token: id, ...step }));
}

/** @type {(right: number, down: number) => () => void} */
const nudge = (right, down) => () =>
	edit(({ frame }) => {
		const [token, { cell }] = [chosenToken(), frame.map.ground];
		if (token) bringIntoView([token.x + right * cell, token.y + down * cell]);
		return token && { type: "moveToken", token: token.id, x: token.x + right * cell, y: token.y + down * cell };
	});

/**
 * @param {HTMLElement} group
 * @param {"switchDoor"|"switchLamp"} type
 */
function makeSwitches(group, type) {
	/** @param {Event} event */
	const flip = event => {
		const id = idAt(event);
		if (id && isLive()) edit({ type, id });
	};
	group.onclick = flip;
	group.onpointerdown = event => isLive() && event.stopPropagation();
	group.onkeydown = event => {
		if (event.key === "Enter" || event.key === " ") flip(event);
	};
}

const drawDoors = whenChanged((/** @type {DoorHandle[]} */ doors) => {
	byId("doors").replaceChildren(
		...doors.map(({ id, x, y, isOpen }) =>
			svg(
				"circle",
				{ class: classes({ "door-handle": true, open: isOpen }), "data-id": id, cx: x, cy: y, r: 16 },
				svg("title", {}, isOpen ? "Open door" : "Closed door")
			)
		)
	);
});

/**
 * The floor under the tokens, with its doors and lamps as buttons.
 * @returns {Questions}
 */
export function* followFloor() {
	const floor = shownFloor();
	if (!floor) return;
	const { picture, doors } = yield { type: "floor", feet: floor.feet, middle: floor.middle, level: floor.level };
	if (!picture || !doors) return;
	const focused = document.activeElement instanceof SVGCircleElement ? document.activeElement.dataset.id : undefined;
	drawDoors(doors);
	showPicture(picture);
	for (const handle of byId("handles").querySelectorAll("circle")) {
		if (!handle.role) {
			filled(handle, { role: "button", tabindex: 0 });
			handle.onfocus = () => bringIntoView([handle.cx.baseVal.value, handle.cy.baseVal.value]);
		}
		if (handle.dataset.id === focused) handle.focus();
	}
}

export function startHandles() {
	byId("tokens").onpointerdown = dragToken;
	makeSwitches(byId("doors"), "switchDoor");
	makeSwitches(byId("lamps"), "switchLamp");
	onKeys({ ArrowLeft: nudge(-1, 0), ArrowRight: nudge(1, 0), ArrowUp: nudge(0, -1), ArrowDown: nudge(0, 1) }, isLive);
}
