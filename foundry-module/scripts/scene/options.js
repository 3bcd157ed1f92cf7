/** What the world's settings and a scene's flags say about measuring on that scene. */
import { adapter } from "../foundry/adapter.js";
import { ID, register, setting, typedEntries } from "../foundry/settings.js";

const SWITCH = ["true", "false"];

/**
 * The options that every ruleset takes. All are stored as text, and blank leaves the choice to the ruleset.
 * @type {OptionChoices}
 */
export const COMMON_OPTIONS = {
	distance: ["grid", "euclidean"],
	size: ["centre", "cell", "edge"],
	cover: SWITCH,
	creatureCover: SWITCH,
	lightShape: ["sphere", "cylinder", "column"],
	unlitIsDark: SWITCH,
};

export const optionChoices = () => ({ ...COMMON_OPTIONS, ...adapter.options });

/**
 * The key of a choice's text, for `localize`. A number stands for itself.
 * @param {string} value
 */
export const choiceLabel = value => (/^\d/.test(value) ? value : `DPS.choice.${value}`);

/** @param {OptionChoices} options */
export function registerOptions(options) {
	for (const [key, values] of typedEntries(options)) {
		const labels = Object.fromEntries(values.map(value => [value, choiceLabel(value)]));
		register(key, "", { choices: { "": "DPS.choice.ruleset", ...labels } });
	}
}

/** @param {Scene|null|undefined} scene */
export function isEnabled(scene) {
	const mode = scene?.flags[ID]?.mode;
	if (mode === "enabled" || mode === "disabled") return mode === "enabled";
	return (scene && adapter.isEnabledOn?.(scene)) ?? Boolean(setting("enabled"));
}

/** The ruleset that the GM has named, else the game system's own. */
export const chosenRuleset = () => setting("ruleset").trim() || adapter.ruleset;

/**
 * The options that the GM has chosen, for this scene or else for the world.
 * What the GM has marked as cover counts, unless they have switched cover off.
 * @param {Scene|null|undefined} scene
 * @returns {RulesetFields}
 */
export function optionsFor(scene) {
	const chosen = typedEntries(optionChoices()).map(([key]) => [key, scene?.flags[ID]?.[key] || setting(key)]);
	const options = Object.fromEntries(
		chosen
			.filter(([, value]) => value)
			.map(([key, value]) => [key, /^(\d|true|false)/.test(value) ? JSON.parse(value) : value])
	);
	return { ...options, ...(!("cover" in options) && { markedCover: true }), conditions: setting("conditions") };
}
