/** The reasons beside the map. Pointing at one, or tabbing to it, lights up what it speaks of. */
import { isOn } from "viewer/attack.js";
import { button, byId, classes, html } from "viewer/dom.js";
import { lightUp, showFloorOf } from "viewer/stage.js";

/** @param {string} text */
const capitalised = text => text[0].toUpperCase() + text.slice(1);

/**
 * @template {HTMLElement} Row
 * @param {Row} row
 * @param {Spotlight[]} spotlights
 */
function pointing(row, spotlights) {
	row.onpointerenter = row.onfocus = () => lightUp(spotlights);
	row.onpointerleave = row.onblur = () => lightUp([]);
	return row;
}

/**
 * @param {ReasonLine} line
 * @param {boolean} isCompared
 */
function rowOf({ kind, value, logged = "", reason, spotlights }, isCompared) {
	const values = (isCompared ? [logged, value] : [value]).map(text => html("td", { class: "value" }, text));
	const roles = classes({ differs: isCompared && logged !== value, points: spotlights.length });
	const row = html("tr", { class: roles, tabindex: spotlights.length > 0 && 0 }, html("th", {}, kind), ...values);
	if (reason !== kind) row.append(html("td", { class: "reason" }, reason));
	return pointing(row, spotlights);
}

/** @param {TargetAccount} target */
function tableOf({ lines, total, logged }) {
	const isCompared = logged !== undefined;
	const heading = [...["", "log", "now"].map(text => html("th", {}, text)), html("td", {})];
	const sum = isCompared && logged !== total ? `${logged} → ${total}` : total;
	return html(
		"table",
		{},
		...(isCompared ? [html("tr", {}, ...heading)] : []),
		...lines.map(line => rowOf(line, isCompared)),
		html("tr", { class: "total" }, html("th", {}, "total"), html("td", { colspan: isCompared ? 3 : 2 }, sum))
	);
}

/**
 * The light is drawn for one height, so targets at several each get a way to theirs.
 * @param {Frame} frame
 * @param {number} place
 */
function headingOf({ targets, map }, place) {
	const { name, distance } = targets[place];
	const heading = html("h3", {}, name ? `${name}, ${distance}` : distance);
	const marks = map?.marks ?? [];
	if (marks.some(other => !isOn(other, marks[0])))
		heading.append(button("Show its height", () => showFloorOf(marks[place])));
	return heading;
}

/** @param {AreaAccount["victims"][number]} victim */
function itemOf({ name, fate, effect, reason, spotlights }) {
	const outcome = [fate === "spared" ? "spared" : "caught", effect].filter(Boolean).join(", ");
	const parts = [html("b", {}, `${name}: ${outcome}`), " ", html("span", {}, reason)];
	return pointing(html("li", { class: `points is-${fate}`, tabindex: 0 }, ...parts), spotlights);
}

/** @param {AreaAccount} area */
const partsOf = ({ summary, alarm, description, aims, victims }) => [
	html("p", { id: "summary" }, summary),
	...(alarm ? [html("p", { id: "alarm" }, `⚠ ${alarm}`)] : []),
	html("p", { class: "hint" }, capitalised(description)),
	html("ul", { id: "aims" }, ...aims.map(aim => html("li", {}, `★ ${aim}`))),
	html("ul", { id: "victims" }, ...victims.map(itemOf)),
];

/**
 * @param {Frame} frame
 * @param {string} title
 * @param {Node[]} more to go below
 */
export function showAccount(frame, title, more = []) {
	byId("account").replaceChildren(
		html("h2", {}, title),
		html("p", { class: "hint" }, frame.manner ?? ""),
		...(frame.area ? partsOf(frame.area) : []),
		...frame.targets.flatMap((target, place) => [headingOf(frame, place), tableOf(target)]),
		...(frame.rolled ?? []).map(({ text }) => html("p", { class: "rolled" }, capitalised(text))),
		...frame.notes.map(note => html("p", { class: "note" }, note)),
		...more
	);
}
