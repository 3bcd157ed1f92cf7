/** What DSA5's weapons, spells and actors tell the engine. */
import { systemSetting } from "../../foundry/settings.js";

const MAGIC = ["spell", "ritual", "liturgy", "ceremony"];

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

export const worldOptions = () => ({ thresholds: systemSetting("sightOptions") });

/**
 * @param {SystemData} system the item's data
 * @param {Actor|null} actor
 * @param {Dsa5RollKind} kind
 * @param {string} [shownRange] a spell's range as its dialog has changed it
 * @returns {Armament}
 */
export function armamentOf(system, actor, kind, shownRange) {
	const ammunition = actor?.items.get(system?.currentAmmo?.value);
	const reach = kind === "spell" ? shownRange || system.range?.value : system?.reach?.value;
	return {
		weapon: { kind, reach, ammoMultiplier: ammunition?.system.rangeMultiplier },
		actor: {
			senseOfRange: Boolean(advantage(actor, "senseOfRange")),
			darksight: Number(advantage(actor, "darksight")?.system.step.value) || 0,
			sightModifier: Number(actor?.system.sightModifier?.value) || 0, // night blindness is in here already
			maxLevel: Number(actor?.system.sightModifier?.maxLevel) || 0,
			skillRating: kind === "spell" ? system.talentValue?.value : undefined,
		},
		options: worldOptions(),
	};
}
