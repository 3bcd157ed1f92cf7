/** Asking who would see a token on the cells around it, or at the end of a path. */
import { adapter } from "../foundry/adapter.js";
import { knownOn } from "../foundry/drawn.js";
import { idOf } from "../foundry/tokens.js";
import { sceneInPlay, withSettings } from "./ask.js";
import { isGroundShown, partsOf, seenCellsOf } from "./cells.js";
import { weaponInHand } from "./weapons.js";

/**
 * The ruleset, the options and the token's own senses, as an attack of its would have them. The system's settings count
 * also for a token without a weapon, since they may give its enemies their reach.
 * @param {TokenDocument} token
 * @returns {AttackFields}
 */
export function rulesFor(token) {
	const { actor, options } = weaponInHand(token.actor).armament();
	return withSettings(token.parent, { actor, options: { ...options, ...adapter.checkOptions?.() } });
}

/**
 * @param {{from?: TokenDocument, by?: TokenDocument[]}} tokens without `from`, the cells lie around the watchers
 * @param {Omit<ExposureFields, "by">} fields
 * @param {() => boolean} [isWanted] false gives it up
 * @returns {Promise<Exposure>}
 */
export async function exposureOf({ from, by }, fields, isWanted = () => true) {
	/** @returns {ExposureRequest} */
	function requestNow() {
		const { scene, id } = sceneInPlay(from ?? /** @type {TokenDocument[]} */ (by)[0]);
		const known = knownOn(scene, fields.against ? [fields.against] : []);
		return { ...fields, ...known, type: "exposure", scene: id, from: from && idOf(from), by: by?.map(idOf) };
	}
	const parts = await partsOf(requestNow, isWanted);
	const [{ watchers = [], coverCountsFrom = "half", provokes = [], atEnd, places }] = parts;
	// A cell's light may be that of the token's own torch, and so does not show that the player sees it now.
	const cells = seenCellsOf(parts, from, () => false);
	/** @type {(place: number[]) => boolean} */
	const isShown = ([x, y]) => isGroundShown({ x, y }, from);
	const ofTheEnd = atEnd && isShown(fields.path?.at(-1) ?? []) && { atEnd };
	const ofPlaces = places && { places: places.filter(isShown) };
	return { ...cells, watchers, coverCountsFrom, provokes, ...ofTheEnd, ...ofPlaces };
}
