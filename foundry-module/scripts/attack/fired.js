/** Tells add-ons that an attack with a weapon is being rolled. */
import { Problem } from "../foundry/problem.js";
import { Signal } from "../foundry/signal.js";

/** @type {Signal<FiredWeapon>} */
export const weaponFired = new Signal();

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
