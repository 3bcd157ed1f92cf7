/** An actor's weapons, and which of them is in hand. */
import { adapter } from "../foundry/adapter.js";
import { idOf } from "../foundry/tokens.js";
import { lastWeapons } from "./pending.js";
import { scheduleUpdate } from "./updates.js";

/**
 * An actor's items that can be rated: weapons, spells and the like.
 * @param {Actor|null} actor
 */
export const armedItems = actor => actor?.items.filter(item => Boolean(adapter.armament(item, actor))) ?? [];

/**
 * The weapons that an actor has at hand.
 * @param {Actor|null} actor
 * @returns {HeldWeapon[]}
 */
export const weaponsOf = actor =>
	armedItems(actor)
		.filter(item => adapter.isWeapon?.(item) ?? true)
		.map(item => ({ id: idOf(item), name: item.name, armament: () => adapter.armament(item, actor) ?? {} }));

/**
 * The one that was last used or chosen, else the first.
 * @param {Actor|null} actor
 * @returns {HeldWeapon}
 */
export const weaponInHand = actor =>
	lastWeapons.get(actor?.uuid) ?? weaponsOf(actor)[0] ?? adapter.unarmed(actor) ?? { armament: () => ({}) };

/** @param {Actor|null} actor */
export function takeNextWeapon(actor) {
	const [weapons, held] = [weaponsOf(actor), weaponInHand(actor)];
	const place = weapons.findIndex(({ id, name }) => (held.id ? id === held.id : name === held.name));
	if (weapons.length) lastWeapons.set(actor?.uuid, weapons[(place + 1) % weapons.length]);
	scheduleUpdate();
}
