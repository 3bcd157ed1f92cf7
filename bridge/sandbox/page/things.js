/** Lamps, walls, doors and marks that are on the map: switching them, taking hold of one, and changing it. */
import { rowFor, showField } from "sandbox/fields.js";
import { followDrag, isLive, SLACK } from "sandbox/handles.js";
import { edit } from "sandbox/link.js";
import { bringIntoView, mapPointOf, scale } from "viewer/camera.js";
import { byId, classes, filled, onKeys, path, svg, whenChanged } from "viewer/dom.js";
import { showPicture, shownFloor, shownStorey } from "viewer/stage.js";

/** How near to a wall a click has to be, in pixels. */
const REACH = 8;

export const letGo = () => edit(({ picked }) => (picked ? { type: "letGo" } : undefined));

/** @param {Point} point */
const pickAt = ([x, y]) => edit({ type: "pick", x, y, reach: REACH / scale(), floor: shownStorey() });

/** @type {(circle: SVGCircleElement) => Point} */
const centreOf = ({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value];

/** @type {(thing: ThingId, start: PointerEvent, from: Point, onClick?: () => void) => void} */
const drag = ({ kind, id }, start, from, onClick) =>
	followDrag(start, from, step => edit({ type: "moveThing", kind, id, floor: shownStorey(), ...step }), onClick);

/**
 * A click on a dot switches it and takes hold of it. Enter only switches it; with Shift, both only take hold of it.
 * @param {HTMLElement} group
 * @param {ThingId["kind"]} kind
 */
function makeSwitches(group, kind) {
	/** @type {<E extends Event>(act: (thing: ThingId, centre: Point, event: E) => void) => (event: E) => void} */
	const onDot = act => event => {
		const dot = event.target;
		if (isLive() && dot instanceof SVGCircleElement) act({ kind, id: dot.dataset.id ?? "" }, centreOf(dot), event);
	};
	group.onclick = onDot(thing => edit({ type: "switchThing", ...thing })); // as a screen reader clicks
	group.onpointerdown = onDot((thing, centre, event) => {
		const onClick = () => (event.shiftKey ? pickAt(centre) : edit({ type: "switchThing", ...thing, picks: true }));
		if (!event.button) drag(thing, event, centre, onClick);
	});
	group.onkeydown = onDot((thing, centre, { key, shiftKey }) => {
		if (key === "Enter" && shiftKey) pickAt(centre);
		else if (key === "Enter" || key === " ") edit({ type: "switchThing", ...thing });
	});
}

/** A drag of the map only pans it. */
function pickByClicks() {
	/** @type {PointerEvent|undefined} */
	let down;
	byId("map").addEventListener("pointerdown", event => (down = event.button ? undefined : event));
	byId("map").addEventListener("pointerup", event => {
		const isClick = down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLACK;
		if (isClick && isLive()) pickAt(mapPointOf(event));
		down = undefined;
	});
}

export function startThings() {
	makeSwitches(byId("doors"), "wall");
	makeSwitches(byId("lamps"), "light");
	pickByClicks();
	byId("thing-remove").onclick = () =>
		edit(({ picked }) => (picked ? { type: "removeThing", kind: picked.kind, id: picked.id } : undefined));
	onKeys({ Escape: letGo }, isLive);
}

const listFields = whenChanged(
	(/** @type {FormField[]} */ fields, /** @type {ThingId["kind"]} */ kind, /** @type {string} */ id) => {
		const focused = byId("thing-fields").querySelector(":focus")?.getAttribute("name");
		const rows = fields.map(field => {
			const { row, input } = rowFor(field, value => {
				if (value !== "") edit({ type: "changeThing", kind, id, [field.name]: value });
			});
			showField(input, field, field.default);
			return { row, input };
		});
		byId("thing-fields").replaceChildren(...rows.map(({ row }) => row));
		rows.find(({ input }) => input.name === focused)?.input.focus();
	}
);

/** @param {PickedThing} picked */
function handlesOf(picked) {
	const { kind, id, grip, ends, line, hasDot } = picked;
	/** @type {(role: string, at: Point, onpointerdown: (event: PointerEvent) => void) => SVGElement} */
	const handle = (role, [cx, cy], onpointerdown) =>
		Object.assign(svg("circle", { class: role, cx, cy, r: 16 }), { onpointerdown });
	return [
		path("picked", line ?? ""),
		handle(hasDot ? "halo" : "grip", grip, start => drag(picked, start, grip)),
		...ends.map((at, end) =>
			handle("end", at, start =>
				followDrag(start, at, step => edit({ type: "pullThing", kind, id, end, floor: shownStorey(), ...step }))
			)
		),
	];
}

/** @param {SandboxState} state */
export function showPicked({ picked }) {
	byId("thing").hidden = !picked;
	byId("thing-handles").replaceChildren(...(picked ? handlesOf(picked) : []));
	if (!picked) return;
	byId("thing-title").textContent = picked.title;
	listFields(picked.fields, picked.kind, picked.id);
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
	if (!shownFloor()) return;
	const { picture, doors } = yield { type: "floor", ...shownStorey() };
	if (!picture || !doors) return;
	const focused = document.activeElement instanceof SVGCircleElement ? document.activeElement.dataset.id : undefined;
	drawDoors(doors);
	showPicture(picture);
	for (const handle of byId("handles").querySelectorAll("circle")) {
		if (!handle.role) {
			filled(handle, { role: "button", tabindex: 0 });
			handle.onfocus = () => bringIntoView(centreOf(handle));
		}
		if (handle.dataset.id === focused) handle.focus();
	}
}
