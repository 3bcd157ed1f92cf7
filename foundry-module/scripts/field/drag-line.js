/** While a token is dragged, a line on who would see it there and whom its way provokes. It never stops a move. */
import { exposureOf, rulesFor } from "../attack/exposure.js";
import { openViews, updated } from "../attack/updates.js";
import { showFloats } from "../display/floats.js";
import { TINTS } from "../display/grades.js";
import { make } from "../foundry/dom.js";
import { drag } from "../foundry/drag.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { TaskQueue } from "../foundry/queue.js";
import { MOST_WAYPOINTS, isOutOfTurn, isTeleport } from "../scene/trail.js";
import { exposureText, namesOf } from "./exposure-words.js";
import { WatcherMarks } from "./watcher-marks.js";

/** A line whose successor takes longer than this is removed meanwhile. */
const STALE_MS = 300;

const requests = new LatestRequest();
/** One request is under way at a time, and those that have been overtaken meanwhile are not sent. */
const queue = new TaskQueue();
const marks = new WatcherMarks();

function hide() {
	showFloats("drag", []);
	marks.show();
}

/**
 * @param {import("../foundry/drag.js").Drag} dragged
 * @param {Exposure} exposure
 */
function show({ preview, token: mover, place, waypoints }, exposure) {
	const { atEnd } = exposure;
	const provokes = waypoints.some(isTeleport) || isOutOfTurn(mover) || mover.hidden ? [] : exposure.provokes;
	if (!exposure.watchers.length || !(atEnd || provokes.length)) return hide();
	const element = make("div", { id: "dps-bridge-drag" }, atEnd ? exposureText(exposure, atEnd) : "");
	if (provokes.length) {
		const names = namesOf(
			exposure,
			provokes.map(({ token }) => token)
		);
		element.append(" ", make("b", {}, t("exposure.provokes", { names })));
	}
	const signs = provokes.map(({ x, y }) => ({ x, y, text: "⚔", colour: TINTS.minusOne.colour }));
	marks.show([...new Set([...(atEnd?.seenBy ?? []), ...provokes.map(({ token }) => token)])], signs);
	return showFloats("drag", [{ element, space: () => ({ ...place, width: preview.w, height: preview.h }) }]);
}

/** @param {() => boolean} isLatest */
async function askAndShow(isLatest) {
	const dragged = drag;
	if (!dragged || !isLatest()) return;
	const centres = dragged.waypoints.slice(-MOST_WAYPOINTS).map(waypoint => dragged.preview.getCenterPoint(waypoint));
	const path = centres.map(({ x, y }) => /** @type {[number, number]} */ ([x, y]));
	const exposure = await exposureOf({ from: dragged.token }, { ...rulesFor(dragged.token), radius: 0, path });
	if (isLatest()) show(dragged, exposure);
}

/** Go by the drag as it is now. Never rejects. */
export async function followDrag() {
	const isLatest = requests.begin();
	openViews[drag ? "add" : "delete"](followDrag);
	if (!drag) return hide();
	const timer = setTimeout(() => isLatest() && hide(), STALE_MS);
	await queue.add(() => askAndShow(isLatest)).catch(error => Problem.from(error) && isLatest() && hide());
	return clearTimeout(timer);
}

updated.listen(() => openViews.has(followDrag) && followDrag());
