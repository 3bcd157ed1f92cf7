/** What Twodsix's weapons, actors and settings tell the engine. */
import { systemSetting } from "../../foundry/settings.js";
import { isLaser } from "./labels.js";
import { listedValues } from "./target-list.js";

/** The factors on Strength for a throw, in the releases of Twodsix that have them. */
function thrownRange() {
	const { effective, maximum } =
		/** @type {SystemData} */ (CONFIG).TWODSIX.RULESETS?.[systemSetting("ruleset")]?.thrownRange ?? {};
	return effective && maximum ? { effective, maximum } : undefined;
}

/** @returns {RulesetFields} */
export const worldOptions = () => ({
	method: systemSetting("rangeModifierType"),
	meleeRange: systemSetting("meleeRange"),
	termForAdvantage: systemSetting("termForAdvantage"),
	termForDisadvantage: systemSetting("termForDisadvantage"),
	...(systemSetting("useTokenEdgeForDistance") && { size: "edge" }),
	...listedValues(),
	ruleBook: systemSetting("ruleset"),
	thrownRange: thrownRange(),
});

/**
 * @param {Item} item
 * @param {Actor|null} actor
 * @param {{attackType?: string, area?: boolean}} [fire] the fire mode, and whether it is an area attack
 * @returns {Armament}
 */
export function armamentOf(item, actor, { attackType = "single", area = false } = {}) {
	const { range, rangeBand, weaponType, meleeRangeModifier, weight, useConsumableForAttack } = item.system;
	const ammoRangeModifier = actor?.items.get(useConsumableForAttack)?.system.ammoRangeModifier;
	const customCT = rangeBand === "custom" ? { range: { ...item.system.customCT?.range } } : undefined;
	const laser = isLaser(`${item.name} ${item.system.damageType}`) || undefined;
	const options = worldOptions();
	// Where the fire mode makes no difference, a burst asks what the label has asked.
	const fire = { attackType: options.method === "CT_Bands" ? attackType : "single", area };
	return {
		weapon: { range, rangeBand, weaponType, meleeRangeModifier, ammoRangeModifier, ...fire, weight, customCT, laser },
		actor: { strength: actor?.system.characteristics?.strength?.value },
		options,
	};
}
