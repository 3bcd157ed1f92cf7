/** Any game system without an adapter of its own: the GM names the fields that hold the values. */
import { t } from "../../foundry/i18n.js";
import { FIELD_SETTINGS, namedField, setting } from "../../foundry/settings.js";
import { rulesetInUse } from "../../attack/ask.js";
import { chosenRuleset } from "../../scene/options.js";
import { armamentBy, longestReach } from "./armament.js";

/** @type {Adapter["armament"]} */
const armament = (item, actor) => armamentBy(setting, item, actor);

function stillToSet() {
	const hasField = (setting("rangeField") + setting("classField")).trim();
	return [
		...(chosenRuleset() === "none" ? [t("generic.chooseRuleset")] : []),
		...(hasField || (chosenRuleset() !== "none" && rulesetInUse()?.needsNoWeapon) ? [] : [t("generic.nameField")]),
	];
}

/** @type {Adapter} */
export default {
	ruleset: "none",
	settings: FIELD_SETTINGS,
	armament,
	stillToSet,
	tokenFieldsOf(actor) {
		const darkvision = parseFloat(namedField(actor, "darkvisionField"));
		const senses = {
			...(darkvision > 0 ? { darkvision } : {}),
			...(namedField(actor, "lowLightField") ? { lowLightVision: true } : {}),
		};
		return { reach: longestReach(actor), senses: Object.keys(senses).length ? senses : undefined };
	},
	improveSettings: async form => (await import("./picker.js")).addPickers(form),

	findings(items) {
		const field = setting("rangeField").trim();
		if (!field || !items.length || items.some(item => armament(item, null))) return [];
		return [{ message: t("generic.noSuchField", { field }), remedy: t("generic.checkField") }];
	},
};
