/** The heat of a unit's weapons: which are chosen, and what firing them adds. */
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { namedField } from "../foundry/settings.js";
import { idOf, tokenOf } from "../foundry/tokens.js";
import { isEnabled } from "../scene/options.js";
import { changeRecord, heatOf, inOrder, recordOf } from "./record.js";
import { amount, areTurnsAutomated, flagsOf, heatValuesOf, scaled } from "./values.js";

/** The weapon heat that is typed into the bar counts as one more weapon. */
const TYPED = "typed";

/**
 * An item's heat by the GM's field; undefined where none is named, or this item lacks that.
 * @param {Item} item
 */
export function heatFromField(item) {
	const heat = amount(namedField(item, "weaponHeatField"));
	return heat && scaled(heat);
}

/** @param {Item} item */
export const heatOfItem = item => heatFromField(item) ?? amount(flagsOf(item).heat) ?? 0;

/**
 * A unit's weapons that make heat.
 * @param {TokenDocument} token
 * @returns {HeatWeapon[]}
 */
export function heatWeaponsOf(token) {
	const { held, fired } = recordOf(token);
	const items = token.actor?.items.map(item => ({ id: idOf(item), name: item.name, heat: heatOfItem(item) })) ?? [];
	return [...items, { id: TYPED, name: t("heat.typedWeapons"), heat: heatValuesOf(token).weaponHeat ?? 0 }]
		.filter(weapon => weapon.heat)
		.map(weapon => ({
			...weapon,
			isHeld: held.includes(weapon.id),
			isFired: fired.some(({ id }) => id === weapon.id),
		}));
}

/**
 * The chosen weapons that can still fire in this turn.
 * @param {TokenDocument} token
 */
export const readyWeapons = token =>
	recordOf(token).shutDown ? [] : heatWeaponsOf(token).filter(weapon => !weapon.isHeld && !weapon.isFired);

/** @param {HeatWeapon[]} weapons */
export const heatOfAll = weapons => weapons.reduce((sum, weapon) => sum + weapon.heat, 0);

/** @param {TokenDocument} token */
export function fireChosen(token) {
	const weapons = readyWeapons(token);
	const fired = [...recordOf(token).fired, ...weapons.map(({ id }) => ({ id, isRolled: false }))];
	return changeRecord(token, { fired }, heatOf(token) + heatOfAll(weapons));
}

/**
 * @param {Actor|null|undefined} actor
 * @param {string} [tokenId]
 */
function firingToken(actor, tokenId) {
	try {
		return tokenOf(actor, tokenId);
	} catch {
		throw new Problem("heatNotAdded");
	}
}

/**
 * Add the heat of a rolled attack's weapon, unless the bar has added it for this attack already.
 * @param {FiredWeapon} attack
 */
export function addHeatOfAttack({ actor, itemId = "", tokenId }) {
	const item = actor?.items.get(itemId);
	if (!areTurnsAutomated() || !isEnabled(canvas.scene) || !item || !heatOfItem(item)) return;
	inOrder(() => {
		const token = firingToken(actor, tokenId);
		const { fired } = recordOf(token);
		const isAdded = fired.some(shot => shot.id === item.id && !shot.isRolled);
		const shots = [...fired.filter(shot => shot.id !== item.id), { id: itemId, isRolled: true }];
		return changeRecord(token, { fired: shots }, isAdded ? undefined : heatOf(token) + heatOfItem(item));
	});
}
