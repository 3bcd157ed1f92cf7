/**
 * The way that a token has just walked, from which the engine rates an attack of opportunity.
 * In a combat, that is all moves of the token whose turn it is. Otherwise it is each token's last move.
 */
import { on } from "../foundry/hooks.js";
import { setting } from "../foundry/settings.js";
import { statusesOf } from "./statuses.js";

/** The engine's limits. A token that has been brought back from beyond them must not have its scene refused. */
export const MOST_WAYPOINTS = 100;
const FARTHEST = 10_000_000;

/** @typedef {{x: number, y: number, elevation: number, action?: string}} Waypoint */
/** @typedef {{start: number[], end: number[], statuses: string[]}} Leg */

/** @type {WeakMap<Scene, Map<TokenDocument, Leg[]>>} */
const trails = new WeakMap();

/** @param {{action?: string}} waypoint */
export const isTeleport = ({ action = "" }) =>
	Boolean(/** @type {SystemData} */ (CONFIG.Token).movement?.actions[action]?.teleport);

/** @param {TokenDocument} token */
const combatsAround = ({ parent }) =>
	game.combats.filter(combat => combat.started && combat.combatants.some(one => one.token?.parent === parent));

/**
 * Whether a token that moves now is being pushed or put right, which provokes nobody.
 * @param {TokenDocument} token
 */
export function isOutOfTurn(token) {
	const combats = combatsAround(token);
	return combats.length > 0 && !combats.some(combat => combat.turns[combat.turn ?? -1]?.token === token);
}

/**
 * @param {TokenDocument} token
 * @param {Waypoint[]} waypoints from where it was to where it is; none where it has been put back or pasted
 */
export function noteMove(token, waypoints) {
	const scene = /** @type {Scene} */ (token.parent);
	const onScene = trails.get(scene) ?? new Map();
	trails.set(scene, onScene);
	const earlier = (waypoints.length && combatsAround(token).length && onScene.get(token)) || [];
	if (token.hidden) return;
	// The engine has an attacker where it is now, and so would let it strike at a way that passed before it came.
	for (const other of onScene.keys()) if (other.disposition !== token.disposition) onScene.delete(other);
	if (isOutOfTurn(token)) return;
	const places = waypoints.map(({ x, y, elevation }) => [x, y, elevation]);
	const legs = places.slice(1).map((end, at) => ({ start: places[at], end, statuses: statusesOf(token) }));
	const walked = legs.filter(
		({ start, end }, at) =>
			!isTeleport(waypoints[at + 1]) &&
			String(start) !== String(end) &&
			[...start, ...end].every(value => Math.abs(value) <= FARTHEST)
	);
	onScene.set(token, [...earlier, ...walked].slice(-MOST_WAYPOINTS));
}

/** @param {TokenDocument} token */
export function trailOf(token) {
	const legs = token.parent && trails.get(token.parent)?.get(token);
	return legs?.length && setting("conditions") ? legs : undefined;
}

/** Foundry 12 has no hook for a move; there, scene/movement.js tells of each. */
export function trackTrails() {
	on("moveToken", (token, /** @type {SystemData} */ { origin, passed, method }) =>
		noteMove(token, ["undo", "paste", "config"].includes(method) ? [] : [origin, ...passed.waypoints])
	);
	const forget = () => game.scenes.forEach(scene => trails.delete(scene));
	on("updateCombat", (_, changed) => void (("turn" in changed || "round" in changed) && forget()));
	on("deleteCombat", forget);
}
