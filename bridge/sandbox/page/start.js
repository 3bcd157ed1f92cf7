/** Makes the viewer's page live. It shows either a log's attacks, or the sandbox's own scene. */
import { followAims, hideAims, showAreaControls, startAreaControls } from "sandbox/area-controls.js";
import { showAreaHandles, startAreaHandles } from "sandbox/area-handles.js";
import { startBuilding } from "sandbox/build.js";
import { showControls, showToken, startControls } from "sandbox/controls.js";
import { followField, hideField } from "sandbox/field.js";
import { showFiles, startFiles } from "sandbox/files.js";
import { followFindings } from "sandbox/findings.js";
import { showForm } from "sandbox/form.js";
import { followStep, isLive, startHandles } from "sandbox/handles.js";
import { askAgain, edit, listeners } from "sandbox/link.js";
import { showSuggestions } from "sandbox/suggestions.js";
import { followTable } from "sandbox/table.js";
import { followFloor, letGo, showPicked, startThings } from "sandbox/things.js";
import { followWay, hideWay, startTips } from "sandbox/tips.js";
import { showAccount } from "viewer/account.js";
import { scale } from "viewer/camera.js";
import { byId, html } from "viewer/dom.js";
import { choose, showAttack, showMap, shownFloor, showWhole, stage } from "viewer/stage.js";
import { timeline } from "viewer/start.js";

/** After these, and when a target's height changes, the map goes to the floor of the attack. Otherwise it stays. */
const NEW_ATTACK = ["show", "takeUp", "open", "aim", "suggested"];

const REST_MS = 120;
/** A check of a large map would hold up the next of several quick clicks. */
const BEFORE_CHECK_MS = 400;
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
	byId("resume").hidden = !shown;
	if (timeline) timeline.isActive = !live;
}

/**
 * A new token is chosen, and so is the attacker of a new attack.
 * @param {SandboxState} state
 * @param {Edit} done
 * @param {SandboxState} [before]
 */
function chooseAfter({ tokens, attacker }, { type, keepsTable }, before) {
	if (type === "addToken") choose(tokens.find(({ id }) => !before?.tokens.some(old => old.id === id))?.id);
	else if (["takeUp", "open", "suggested"].includes(type) || keepsTable) choose(attacker);
}

/**
 * @param {SandboxState} state
 * @param {Edit} done
 */
function onState(state, done) {
	const [{ map, title = "" }, before] = [state.frame, shown];
	shown = state;
	if (!before && timeline && done.type === "show" && location.hash) {
		showFiles(state);
		return setMode(false); // the address names an attack of the log
	}
	setMode(true);
	const keepsFloor = before && !NEW_ATTACK.includes(done.type) && heightsOf(map) === heightsOf(before.frame.map);
	showMap(map, keepsFloor ? shownFloor() : undefined);
	showAccount(
		state.frame,
		title,
		state.hints.map(hint => html("p", { class: "note" }, hint))
	);
	chooseAfter(state, done, before);
	for (const show of [showControls, showForm, showAreaControls, showPicked, showFiles]) show(state);
	showAreaHandles(map);
	showSuggestions(state.suggestions);
	followStep(state, done);
	if (done.type === "addArea") byId("area-grip").focus();
	if (done.type === "removeArea") byId("map").focus();
	for (const id of ["field", "hits"]) byId(id).classList.add("stale");
	const isAnotherMap = done.type === "open" || !before || before.fileName !== state.fileName;
	if (done.type === "takeUp" ? !timeline?.current?.map : isAnotherMap) {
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
	yield* followWay(state, done);
	yield* followFloor();
	if (done?.isSettled === false) yield { type: "pause", milliseconds: REST_MS };
	yield* followAims(state);
	if (state.area) hideField();
	else {
		yield* followField(state);
		yield* followTable(state);
	}
	if (done && done.type !== "show") yield { type: "pause", milliseconds: BEFORE_CHECK_MS };
	return yield* followFindings(state);
}

function backToTheLog() {
	setMode(false);
	askAgain();
	hideField();
	hideWay();
	hideAims();
	choose(undefined);
	timeline?.showAddressed();
}

Object.assign(listeners, { onState, questionsAfter });
startControls();
startHandles();
startAreaControls();
startAreaHandles();
startThings();
startBuilding();
startFiles();
startTips();
stage.addEventListener("choose", () => {
	if (!shown) return;
	showToken(shown);
	showForm(shown);
	if (isLive()) letGo();
});
stage.addEventListener("floor", () => {
	hideField(); // it belongs to one floor
	askAgain();
	if (isLive()) letGo();
});
byId("field-choice").onchange = askAgain;
byId("back").onclick = backToTheLog;
byId("resume").onclick = () => edit({ type: "show" });
byId("try").onclick = () => edit({ type: "takeUp", number: timeline?.current?.number ?? 0 });
setMode(!timeline);
edit({ type: "show" });
