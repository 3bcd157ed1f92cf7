/**
 * How far a token has moved in its last or present turn. That is known only in a combat, and only once it has moved: game
 * systems clear Foundry's history at different times, so an empty one does not prove that the token stood still.
 */
import { on } from "../foundry/hooks.js";

/**
 * Foundry 12 keeps no history. There, each token's last place, and the length of each of its moves since its turn began.
 * @type {WeakMap<TokenDocument, {x: number, y: number, moves: number[]}>}
 */
const trails = new WeakMap();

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
	/** @type {SystemData} */
	const actions = CONFIG.Token.movement.actions;
	const { segments } = token.measureMovementPath(history);
	return segments.flatMap(({ distance }, leg) => (actions[history[leg + 1].action]?.teleport ? [] : distance));
}

/**
 * In scene units; undefined where it is not known.
 * @param {TokenDocument} token
 */
export function movedBy(token) {
	const legs = game.release.generation < 13 ? (trails.get(token)?.moves ?? []) : legsInHistory(token);
	const distance = legs.reduce((sum, leg) => sum + leg, 0);
	return distance > 0 && isInCombat(token) ? distance : undefined;
}

/** @param {TokenDocument|null|undefined} token */
function startTrail(token) {
	if (token) trails.set(token, { x: token._source.x, y: token._source.y, moves: [] });
}

/**
 * @param {TokenDocument} token
 * @param {unknown} _
 * @param {SystemData} options of the update
 */
function followMove(token, _, { teleport, isUndo }) {
	const [last, { x, y }] = [trails.get(token), token._source];
	if (!last || !token.parent || (last.x === x && last.y === y)) return;
	if (isUndo) last.moves.pop();
	else if (!teleport && isInCombat(token))
		last.moves.push(token.parent.grid.measurePath([last, { x, y }], {}).distance);
	Object.assign(last, { x, y });
}

/** Keep the trails under Foundry 12. Its hooks have to come before those that report a token. */
export function trackMovement() {
	if (game.release.generation >= 13) return;
	for (const scene of game.scenes) scene.tokens.forEach(startTrail);
	on("createScene", scene => scene.tokens.forEach(startTrail));
	on("createToken", token => startTrail(token));
	on("updateToken", followMove);
	on("updateCombat", (combat, changed) => {
		if ("turn" in changed || "round" in changed) startTrail(combat.turns[combat.turn ?? -1]?.token);
	});
	on("deleteCombatant", combatant => startTrail(combatant.token));
	on("deleteCombat", combat => combat.combatants.forEach(combatant => startTrail(combatant.token)));
}
