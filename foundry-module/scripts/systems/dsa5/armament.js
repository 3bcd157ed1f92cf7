/** What DSA5's weapons, spells and actors tell the engine. */
import { isAddedByHand } from "../../attack/ask.js";
import { systemFlags, systemSetting } from "../../foundry/settings.js";

const MELEE_REACH = "2 cells";
const MAGIC = ["spell", "ritual", "liturgy", "ceremony"];
/** The value of DSA5's own scene flag that means on. Any other that is not blank means off. */
const DPS_ON = "2";
/** @type {Record<string, string|undefined>} the engine's classes of size, by DSA5's */
const SIZE_CLASSES = { tiny: "tiny", small: "small", average: "medium", big: "large", giant: "huge" };

/**
 * @param {Item} item
 * @param {string} [mode] what the dialog rolls
 * @returns {Dsa5RollKind|undefined} undefined for a roll on which range and light have no bearing
 */
export function rollKindOf(item, mode = "attack") {
	const trait = item.type === "trait" && item.system.traitType?.value;
	if (MAGIC.includes(item.type)) return "spell";
	if (mode === "parry" || item.type === "dodge") return "defence";
	if (mode !== "attack") return undefined;
	if (item.type === "rangeweapon" || trait === "rangeAttack") return "ranged";
	return item.type === "meleeweapon" || trait === "meleeAttack" ? "melee" : undefined;
}

/**
 * DSA5 knows advantages by their translated names.
 * @param {Actor|null} actor
 * @param {string} name
 */
const advantage = (actor, name) =>
	actor?.items.find(
		item =>
			["advantage", "disadvantage"].includes(item.type) && item.name === game.i18n.localize(`LocalizedIDs.${name}`)
	);

/** @param {Actor|null} actor */
const darksightOf = actor => Number(advantage(actor, "darksight")?.system.step.value) || 0;

/**
 * DSA5's own switch for a scene; undefined where that is left to the world's.
 * @param {Scene|null} scene
 */
export function dpsSwitchOn(scene) {
	const flag = systemFlags(scene).enableDPS;
	return flag ? String(flag) === DPS_ON : undefined;
}

/** @type {NonNullable<Adapter["tokenFieldsOf"]>} */
export const tokenFieldsOf = actor => ({
	sizeClass: SIZE_CLASSES[actor.system.status?.size?.value],
	senses: darksightOf(actor) ? { darksight: darksightOf(actor) } : undefined,
});

export const worldOptions = () => ({ thresholds: systemSetting("sightOptions") });

/**
 * A weapon as rules read it that are not DSA5's. To them a `reach` is that of a melee weapon, and a length.
 * @param {Dsa5RollKind} kind
 * @param {string} [reach]
 */
const forOtherRules = (kind, reach) => (kind === "melee" ? { reach: MELEE_REACH } : { range: reach });

/**
 * @param {{system: SystemData}} item
 * @param {Actor|null} actor
 * @param {Dsa5RollKind} kind
 * @param {string} [shownRange] a spell's range as its dialog has changed it
 * @returns {Armament}
 */
export function armamentOf({ system }, actor, kind, shownRange) {
	const ammunition = actor?.items.get(system?.currentAmmo?.value);
	const reach = kind === "spell" ? shownRange || system.range?.value : system?.reach?.value;
	return {
		weapon: isAddedByHand()
			? forOtherRules(kind, reach)
			: { kind, reach, ammoMultiplier: ammunition?.system.rangeMultiplier },
		actor: {
			senseOfRange: Boolean(advantage(actor, "senseOfRange")),
			darksight: darksightOf(actor),
			sightModifier: Number(actor?.system.sightModifier?.value) || 0, // night blindness is in here already
			maxLevel: Number(actor?.system.sightModifier?.maxLevel) || 0,
			skillRating: kind === "spell" ? system.talentValue?.value : undefined,
			riding: Boolean(actor?.system.horse?.isRiding) || undefined,
		},
		options: worldOptions(),
	};
}
