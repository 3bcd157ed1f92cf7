/** An actor's weapons, and which of them is in hand. */
import { adapter } from "../foundry/adapter.js";
import { idOf } from "../foundry/tokens.js";
import { scheduleUpdate } from "./updates.js";

/**
 * The weapon that each actor used or chose last. Unlinked tokens of one actor differ in their actors' uuid.
 * @type {Map<string|undefined, HeldWeapon>}
 */
const lastWeapons = new Map();

/**
 * An actor's items that can be rated: weapons, spells and the like.
 * @param {Actor|null} actor
 */
export const armedItems = actor => actor?.items.filter(item => Boolean(adapter.armament(item, actor))) ?? [];

/**
 * An item as a weapon, which follows each change of it.
 * @param {Item} item
 * @param {Actor|null} actor
 * @returns {HeldWeapon}
 */
export const asWeapon = (item, actor) => ({
	id: idOf(item),
	get name() {
		return item.name;
	},
	armament: () => adapter.armament(item, actor) ?? {},
});

/**
 * The weapons that an actor has at hand.
 * @param {Actor|null} actor
 */
export const weaponsOf = actor =>
	armedItems(actor)
		.filter(item => adapter.isWeapon?.(item) ?? true)
		.map(item => asWeapon(item, actor));

/**
 * @param {Actor|null|undefined} actor
 * @param {HeldWeapon} weapon
 */
export function takeInHand(actor, weapon) {
	lastWeapons.set(actor?.uuid, weapon);
	scheduleUpdate();
}

export const forgetWeapons = () => lastWeapons.clear();

/**
 * The weapon that was last used or chosen, if the actor still has it.
 * @param {Actor|null} actor
 */
export function chosenWeapon(actor) {
	const weapon = lastWeapons.get(actor?.uuid);
	return weapon?.id && actor?.items.has(weapon.id) ? weapon : undefined;
}

/**
 * The chosen weapon, else the first.
 * @param {Actor|null} actor
 * @returns {HeldWeapon}
 */
export const weaponInHand = actor =>
	chosenWeapon(actor) ?? weaponsOf(actor)[0] ?? adapter.unarmed?.(actor) ?? { armament: () => ({}) };

/**
 * The weapon in hand, and then the others at hand.
 * @param {Actor|null} actor
 */
export function allWeaponsOf(actor) {
	const inHand = weaponInHand(actor);
	return [inHand, ...weaponsOf(actor).filter(weapon => weapon.id !== inHand.id)];
}

/** @param {Actor|null} actor */
export function takeNextWeapon(actor) {
	const [weapons, held] = [weaponsOf(actor), weaponInHand(actor)];
	const place = weapons.findIndex(({ id }) => id === held.id);
	if (weapons.length) takeInHand(actor, weapons[(place + 1) % weapons.length]);
}
