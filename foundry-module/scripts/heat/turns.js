/**
 * Ends each turn once, whoever is connected. Anybody may note that a turn is over, in the tracker or by a click. Only
 * the leading GM's tab acts on such notes, at once or when it next has an engine.
 */
import { weaponFired } from "../attack/fired.js";
import { scheduleUpdate } from "../attack/updates.js";
import { notify } from "../foundry/chat.js";
import { documentHooks, on, onEach } from "../foundry/hooks.js";
import { Problem } from "../foundry/problem.js";
import { ID, settingChanged } from "../foundry/settings.js";
import { hostsChanged, isLeader } from "../link/relay.js";
import { endTurn } from "./events.js";
import { changeRecord, inOrder, recordOf } from "./record.js";
import { allCombatants, followTracker, isAskedToEnd, isSameTurn, openTrackerTurns } from "./tracker.js";
import { areTurnsAutomated } from "./values.js";
import { addHeatOfAttack, addShotsThatWaited } from "./weapons.js";
import { refusalLine } from "./words.js";

/**
 * Ask for a unit's turn to end. It names the turn, so that two users who click at once end it once.
 * @param {TokenDocument} token
 */
export const askToEndTurn = token => changeRecord(token, { asked: recordOf(token).turns + 1 });

/**
 * @param {TokenDocument} token
 * @param {TrackerTurn} [tracker] left out for a click
 * @returns {Promise<boolean>} whether later turns may follow
 */
async function endIfDue(token, tracker) {
	const isOpen = () =>
		tracker ? openTrackerTurns(token).some(turn => isSameTurn(turn, tracker)) : isAskedToEnd(token);
	const isDue = () => isLeader() && areTurnsAutomated() && isOpen();
	try {
		if (isLeader()) await addShotsThatWaited(token);
		if (isDue()) await endTurn(token, tracker, isDue);
	} catch (error) {
		// Without an engine, the turn waits for the next.
		if (isLeader()) notify(`${token.name}: ${refusalLine(Problem.from(error))}`);
		return false;
	}
	return true;
}

/** @param {TokenDocument|null} token */
function endTurnsOf(token) {
	if (!token || !isLeader()) return;
	inOrder(async () => {
		for (const turn of openTrackerTurns(token)) if (!(await endIfDue(token, turn))) return;
		await endIfDue(token);
	});
}

function catchUp() {
	if (!isLeader() || !areTurnsAutomated()) return;
	const asked = game.scenes.map(scene => scene.tokens.filter(isAskedToEnd)).flat();
	const fighting = allCombatants().map(combatant => combatant.token);
	new Set([...asked, ...fighting]).forEach(endTurnsOf);
}

let isStarted = false;

export function startTurns() {
	if (isStarted) return;
	isStarted = true;
	weaponFired.listen(addHeatOfAttack);
	on("updateCombat", followTracker);
	on("updateCombatant", (combatant, changed) => changed.flags?.[ID] && endTurnsOf(combatant.token));
	on("updateToken", (token, changed) => changed.flags?.[ID] && endTurnsOf(token));
	hostsChanged.listen(catchUp);
	settingChanged.listen(catchUp);
	onEach(documentHooks("Combat", "Combatant", "Item"), scheduleUpdate);
	catchUp();
}
