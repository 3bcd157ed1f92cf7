/** The add-on for BattleTech's heat: its settings, and the heat that goes with each attack. */
import { actorFieldSources } from "../attack/ask.js";
import { updated } from "../attack/updates.js";
import { addOnsInFront, register, setting } from "../foundry/settings.js";
import { areTurnsAutomated, flagsOf, heatValuesOf } from "./values.js";

/** @type {SettingsInFront} */
const IN_FRONT = {
	heat: [],
	heatTurns: ["heat"],
	weaponHeatField: ["heatTurns"],
	heatField: ["heat"],
	gutsField: ["heat"],
	heatScale: ["heat"],
};

export function registerHeat() {
	register("heat", false);
	register("heatTurns", false);
	register("heatField", "");
	register("gutsField", "");
	register("weaponHeatField", "");
	register("heatScale", 1);
	Object.assign(addOnsInFront, IN_FRONT);
}

/**
 * What an attack is told of its attacker. Only automated turns show a shutdown and can end it, so only they count it.
 * @param {TokenDocument} token
 */
function attackersFields(token) {
	if (!setting("heat")) return {};
	const isShutDown = areTurnsAutomated() && flagsOf(token).heatRecord?.shutDown;
	return { heat: heatValuesOf(token).heat, ...(isShutDown && { shutDown: true }) };
}

export function startHeat() {
	actorFieldSources.push(attackersFields);
	const loadWhatIsOn = () => {
		if (setting("heat")) import("./bar.js").then(bar => bar.showBar());
		if (areTurnsAutomated()) import("./turns.js").then(turns => turns.startTurns());
	};
	updated.listen(loadWhatIsOn);
	loadWhatIsOn();
}
