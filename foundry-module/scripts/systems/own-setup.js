/**
 * A GM can set a game system up by hand, with range fields, another ruleset, or house rules of the system's name.
 * Such a world keeps the generic adapter, and its roll dialogs are left alone.
 */
import { forgetWeapons } from "../attack/weapons.js";
import { adapter, useAdapter } from "../foundry/adapter.js";
import { t } from "../foundry/i18n.js";
import { ID, setting, settingChanged, typedEntries } from "../foundry/settings.js";
import { hostsChanged, leader } from "../link/relay.js";

/**
 * The last list that an engine gave, which outlasts a lost connection.
 * @type {Host["rulesets"]}
 */
let rulesets;

/**
 * Whether the GM has set the game system up by hand.
 * A range field that is left over does not count where the GM has named the system's ruleset, or one that extends it.
 * @param {string} own the name of the system's ruleset
 */
function isSetUpByHand(own) {
	rulesets = leader()?.rulesets ?? rulesets;
	const [named, hasRangeField] = [setting("ruleset").trim(), Boolean(setting("rangeField").trim())];
	if (!rulesets) return hasRangeField;
	const fits = rulesets.find(({ name }) => name === (named || own))?.extends === own;
	return !fits || (!named && hasRangeField);
}

/**
 * @param {Adapter} ofTheSystem
 * @param {Adapter} generic
 */
export function followOwnSetup(ofTheSystem, generic) {
	const finding = { message: t("ownSetup.message", game.system), remedy: t("ownSetup.remedy", ofTheSystem) };
	/** @type {Adapter} */
	const byHand = {
		...generic,
		dialogsNeed: ofTheSystem.dialogsNeed,
		findings: items => [finding, ...(generic.findings?.(items) ?? [])],
	};

	function choose() {
		const chosen = isSetUpByHand(ofTheSystem.ruleset) ? byHand : ofTheSystem;
		// The settings form shows only those of the adapter in use.
		for (const one of [ofTheSystem, byHand]) {
			for (const [key] of typedEntries(one.settings ?? {})) {
				Object.assign(game.settings.settings.get(`${ID}.${key}`) ?? {}, { config: one === chosen });
			}
		}
		if (chosen !== adapter) forgetWeapons();
		useAdapter(chosen);
	}
	for (const signal of [settingChanged, hostsChanged]) signal.listen(choose);
	choose();
}
