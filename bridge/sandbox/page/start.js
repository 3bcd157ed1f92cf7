/** Makes the viewer's page live. It shows either a log's attacks, or the sandbox's own scene. */
import { followAims, hideAims, showAreaControls, startAreaControls } from "sandbox/area-controls.js";
import { showAreaHandles, startAreaHandles } from "sandbox/area-handles.js";
import { showControls, showToken, startControls } from "sandbox/controls.js";
import { followField, hideField } from "sandbox/field.js";
import { showForm } from "sandbox/form.js";
import { followFloor, isLive, startHandles } from "sandbox/handles.js";
import { askAgain, edit, listeners } from "sandbox/link.js";
import { followTable } from "sandbox/table.js";
import { showAccount } from "viewer/account.js";
import { scale } from "viewer/camera.js";
import { byId, html } from "viewer/dom.js";
import { choose, showAttack, showMap, shownFloor, showWhole, stage } from "viewer/stage.js";
import { timeline } from "viewer/start.js";

/** After these, and when a target's height changes, the map goes to the floor of the attack. Otherwise it stays. */
const NEW_ATTACK = ["show", "takeUp", "aim"];

const REST_MS = 120;
/** In pixels. A map whose cells would be smaller opens on its attack. */
const SMALLEST_CELL = 14;

/** @param {ShownMap} map */
const heightsOf = ({ marks, area }) =>
	JSON.stringify([marks.map(({ feet, middle, level }) => [feet, middle, level]), area?.feet, area?.level]);

/** @type {SandboxState|undefined} */
let shown;

/** @param {boolean} live */
function setMode(live) {
	document.body.classList.toggle("live", live);
	byId("back").hidden = !timeline;
	byId("resume").hidden = byId("save").hidden = !shown;
	if (timeline) timeline.isActive = !live;
}

/** @param {SandboxState} state */
function hintsFor({ attacker, targets, area }) {
	if (area) return [];
	if (!attacker) return [html("p", {}, "This scene has no tokens. Click Add token twice, then drag them apart.")];
	return targets.length ? [] : [html("p", {}, "Add a token, or click one and tick Is a target.")];
}

/**
 * @param {SandboxState} state
 * @param {Edit} done
 */
function onState(state, done) {
	const { map, title = "" } = state.frame;
	const [isFirst, heightsBefore] = [!shown, shown && heightsOf(shown.frame.map)];
	shown = state;
	if (!isLive() && timeline && done.type !== "takeUp" && isFirst) return setMode(false); // the page was reloaded
	setMode(true);
	showMap(map, NEW_ATTACK.includes(done.type) || heightsOf(map) !== heightsBefore ? undefined : shownFloor());
	showAccount(state.frame, title, hintsFor(state));
	if (done.type === "addToken") choose(map.tokens.at(-1)?.id);
	if (done.type === "takeUp") choose(state.attacker);
	showControls(state);
	showForm(state);
	showAreaControls(state);
	showAreaHandles(map);
	if (done.type === "addArea") byId("area-grip").focus();
	if (done.type === "removeArea") byId("map").focus();
	for (const id of ["field", "hits"]) byId(id).classList.add("stale");
	if ((isFirst && !timeline) || (done.type === "takeUp" && !timeline?.current?.map)) {
		showWhole();
		if (scale() * map.ground.cell < SMALLEST_CELL) showAttack();
	}
	return undefined;
}

/**
 * What to ask the engine next.
 * In a drag, the field, the table and the aims wait until the pointer rests, since each of their parts would hold up the next answer.
 * @param {SandboxState} state
 * @param {Edit} [done]
 * @returns {Questions}
 */
function* questionsAfter(state, done) {
	if (!isLive()) return undefined;
	yield* followFloor();
	if (done?.isSettled === false) yield { type: "pause", milliseconds: REST_MS };
	yield* followAims(state);
	if (state.area) return hideField();
	yield* followField(state);
	return yield* followTable(state);
}

function backToTheLog() {
	setMode(false);
	askAgain();
	hideField();
	hideAims();
	choose(undefined);
	timeline?.showAddressed();
}

Object.assign(listeners, { onState, questionsAfter });
startControls();
startHandles();
startAreaControls();
startAreaHandles();
stage.addEventListener("choose", () => shown && showToken(shown));
stage.addEventListener("floor", askAgain);
byId("field-choice").onchange = askAgain;
byId("back").onclick = backToTheLog;
byId("resume").onclick = () => edit({ type: "show" });
byId("try").onclick = () => edit({ type: "takeUp", number: timeline?.current?.number ?? 0 });
byId("save").setAttribute("href", `/log${location.search}`);
setMode(!timeline);
edit({ type: "show" });
