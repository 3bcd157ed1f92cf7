/** Tells the layers above that an attack is being rolled. */
import { Problem } from "../foundry/problem.js";
import { Signal } from "../foundry/signal.js";

/**
 * For every attack with a weapon, also one whose roll the adapter leaves alone.
 * @type {Signal<FiredWeapon>}
 */
export const weaponFired = new Signal();

/**
 * For each roll that an adapter has followed.
 * @type {Signal<import("./pending.js").PendingAttack>}
 */
export const attackRolled = new Signal();

/**
 * Tell the add-ons, once for each attack. Nothing that a listener does can stop the roll.
 * @param {FiredWeapon} fired
 */
export function tellOfFiring(fired) {
	try {
		weaponFired.emit(fired);
	} catch (error) {
		Problem.from(error);
	}
}
