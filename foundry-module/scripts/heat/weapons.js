/** The heat of a unit's weapons: which are chosen, and what firing them adds. */
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { namedField } from "../foundry/settings.js";
import { idOf, tokenOf } from "../foundry/tokens.js";
import { isEnabled } from "../scene/options.js";
import { changeRecord, heatOf, inOrder, recordOf } from "./record.js";
import { waitingTurns } from "./tracker.js";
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
 * The shots of the turn that a unit is in, which is not yet the record's while earlier ones wait for an engine.
 * @param {TokenDocument} token
 * @returns {HeatShot[]}
 */
function shotsOfThisTurn(token) {
	const [{ fired, firedAhead, turns }, waiting] = [recordOf(token), waitingTurns(token)];
	return [...(waiting ? [] : fired), ...firedAhead.filter(({ after }) => after === turns + waiting)];
}

/**
 * Record some shots in that turn, with the heat that each adds.
 * @param {TokenDocument} token
 * @param {(HeatShot & {heat: number})[]} shots
 */
function addShots(token, shots) {
	const [{ firedAhead, turns }, waiting] = [recordOf(token), waitingTurns(token)];
	if (!waiting) return fire(token, shots, firedAhead);
	return changeRecord(token, {
		firedAhead: [...firedAhead, ...shots.map(shot => ({ ...shot, after: turns + waiting }))],
	});
}

/**
 * @param {TokenDocument} token
 * @param {(HeatShot & {heat: number})[]} shots of the record's turn
 * @param {HeatRecord["firedAhead"]} firedAhead those that still wait
 */
function fire(token, shots, firedAhead) {
	const byWeapon = new Map([...recordOf(token).fired, ...shots].map(({ id, isRolled }) => [id, { id, isRolled }]));
	const heat = heatOfAll(shots) ? heatOf(token) + heatOfAll(shots) : undefined;
	return changeRecord(token, { fired: [...byWeapon.values()], firedAhead }, heat);
}

/**
 * Add the heat of the shots whose turn has come.
 * @param {TokenDocument} token
 */
export async function addShotsThatWaited(token) {
	const { firedAhead, turns } = recordOf(token);
	const [due, later] = [
		firedAhead.filter(({ after }) => after <= turns),
		firedAhead.filter(({ after }) => after > turns),
	];
	if (due.length) await fire(token, due, later);
}

/**
 * A unit's weapons that make heat.
 * @param {TokenDocument} token
 * @returns {HeatWeapon[]}
 */
export function heatWeaponsOf(token) {
	const [{ held }, fired] = [recordOf(token), shotsOfThisTurn(token)];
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

/** @param {{heat: number}[]} weapons */
export const heatOfAll = weapons => weapons.reduce((sum, weapon) => sum + weapon.heat, 0);

/** @param {TokenDocument} token */
export const fireChosen = token =>
	addShots(
		token,
		readyWeapons(token).map(({ id, heat }) => ({ id, heat, isRolled: false }))
	);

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
		const isAdded = shotsOfThisTurn(token).findLast(shot => shot.id === item.id)?.isRolled === false;
		return addShots(token, [{ id: itemId, isRolled: true, heat: isAdded ? 0 : heatOfItem(item) }]);
	});
}
