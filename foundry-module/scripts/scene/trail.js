/**
 * The way that the token on the move has come, from which the engine rates an attack of opportunity.
 * In a combat, that is the token whose turn it is, with all its moves. Otherwise it is the last move of any token.
 */
import { on } from "../foundry/hooks.js";
import { setting } from "../foundry/settings.js";

/** The engine's limits. A token that has been brought back from beyond them must not have its scene refused. */
export const MOST_WAYPOINTS = 100;
const FARTHEST = 10_000_000;

/** @typedef {{x: number, y: number}} Corner */

/** @type {WeakMap<Scene, {token: TokenDocument, places: Corner[]}>} */
const trails = new WeakMap();

/** @param {{action?: string}} waypoint */
export const isTeleport = ({ action = "" }) =>
	Boolean(/** @type {SystemData} */ (CONFIG.Token).movement?.actions[action]?.teleport);

/** @param {Scene} scene */
const combatsOn = scene =>
	game.combats.filter(combat => combat.started && combat.combatants.some(one => one.token?.parent === scene));

/**
 * @param {TokenDocument} token
 * @param {Corner[]} places those that it has walked on from; none where it has not walked
 * @param {boolean} [goesOn] whether the first of them is where its last move ended
 */
export function noteMove(token, places, goesOn = true) {
	const scene = /** @type {Scene} */ (token.parent);
	const [combats, last] = [combatsOn(scene), trails.get(scene)];
	const isItsTurn = combats.some(combat => combat.turns[combat.turn ?? -1]?.token === token);
	if (combats.length && !isItsTurn) return; // it is being pushed, or put right
	const earlier = isItsTurn && goesOn && last?.token === token ? last.places : [];
	trails.set(scene, { token, places: [...earlier, ...places].slice(-MOST_WAYPOINTS) });
}

/**
 * A token's `x` and `y` before each leg; undefined for any token but that on the move.
 * @param {TokenDocument} token
 */
export function trailOf(token) {
	const trail = token.parent && trails.get(token.parent);
	if (trail?.token !== token || !trail.places.length || !setting("conditions")) return undefined;
	return trail.places.map(({ x, y }) => [x, y]).filter(place => place.every(at => Math.abs(at) <= FARTHEST));
}

/**
 * @param {TokenDocument} token
 * @param {SystemData} movement
 */
function followMovement(token, { origin, passed, method }) {
	/** @type {(Corner & {action?: string})[]} */
	const waypoints = [origin, ...passed.waypoints];
	const afterTeleport = Math.max(0, waypoints.slice(1).findLastIndex(isTeleport) + 1);
	const isWalked = !["undo", "paste", "config"].includes(method);
	noteMove(token, isWalked ? waypoints.slice(afterTeleport, -1) : [], isWalked && !afterTeleport);
}

/** Foundry 12 has no hook for a move; there, scene/movement.js tells of each. */
export function trackTrails() {
	on("moveToken", followMovement);
	const forget = () => game.scenes.forEach(scene => trails.delete(scene));
	on("updateCombat", (_, changed) => void (("turn" in changed || "round" in changed) && forget()));
	on("deleteCombat", forget);
}
