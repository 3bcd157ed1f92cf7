/**
 * How far a token has moved in its last or present turn. That is known only in a combat, and only once it has moved: game
 * systems clear Foundry's history at different times, so an empty one does not prove that the token stood still.
 */
import { on } from "../foundry/hooks.js";
import { isTeleport, noteMove } from "./trail.js";

/**
 * Foundry 12 keeps no history. There, each token's last place, and the length of each of its moves since its turn began.
 * @type {WeakMap<TokenDocument, {x: number, y: number, elevation: number, moves: number[]}>}
 */
const records = new WeakMap();

/** @param {TokenDocument} token */
const isInCombat = token =>
	game.combats.some(combat => combat.started && combat.combatants.some(combatant => combatant.token === token));

/**
 * The lengths of the legs in Foundry's own history, without teleports.
 * @param {TokenDocument} token
 */
function legsInHistory(token) {
	const history = token.movementHistory;
	if (history.length < 2) return [];
	const { segments } = token.measureMovementPath(history);
	return segments.flatMap(({ distance }, leg) => (isTeleport(history[leg + 1]) ? [] : distance));
}

/**
 * In scene units; undefined where it is not known.
 * @param {TokenDocument} token
 */
export function movedBy(token) {
	const legs = game.release.generation < 13 ? (records.get(token)?.moves ?? []) : legsInHistory(token);
	const distance = legs.reduce((sum, leg) => sum + leg, 0);
	return distance > 0 && isInCombat(token) ? distance : undefined;
}

/** @param {TokenDocument} token */
const placeOf = ({ _source: { x, y, elevation } }) => ({ x, y, elevation });

/** @param {TokenDocument|null|undefined} token */
function startRecord(token) {
	if (token) records.set(token, { ...placeOf(token), moves: [] });
}

/**
 * @param {TokenDocument} token
 * @param {unknown} _
 * @param {SystemData} options of the update
 */
function followMove(token, _, { teleport, isUndo }) {
	const [last, now] = [records.get(token), placeOf(token)];
	if (!last || !token.parent) return;
	const hasWalked = last.x !== now.x || last.y !== now.y;
	if (!hasWalked && last.elevation === now.elevation) return;
	if (hasWalked && isUndo) last.moves.pop();
	else if (hasWalked && !teleport && isInCombat(token))
		last.moves.push(token.parent.grid.measurePath([last, now], {}).distance);
	noteMove(token, isUndo ? [] : teleport ? [now] : [last, now]);
	Object.assign(last, now);
}

/** Keep the records under Foundry 12. Its hooks have to come before those that report a token. */
export function trackMovement() {
	if (game.release.generation >= 13) return;
	for (const scene of game.scenes) scene.tokens.forEach(startRecord);
	on("createScene", scene => scene.tokens.forEach(startRecord));
	on("createToken", token => startRecord(token));
	on("updateToken", followMove);
	on("updateCombat", (combat, changed) => {
		if ("turn" in changed || "round" in changed) startRecord(combat.turns[combat.turn ?? -1]?.token);
	});
	on("deleteCombatant", combatant => startRecord(combatant.token));
	on("deleteCombat", combat => combat.combatants.forEach(combatant => startRecord(combatant.token)));
}
