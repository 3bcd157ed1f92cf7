/** The card that each GM gets once in a world: what the module does in this game system, and what is left to set. */
import { isAddedByHand } from "../attack/ask.js";
import { advice, howToPlay } from "../display/status.js";
import { KEY_ACTIONS } from "../field/switch.js";
import { adapter } from "../foundry/adapter.js";
import { postOwnCard } from "../foundry/chat.js";
import { make } from "../foundry/dom.js";
import { t, textIfAny } from "../foundry/i18n.js";
import { keyText } from "../foundry/keys.js";
import { ID, setting } from "../foundry/settings.js";
import { idOf } from "../foundry/tokens.js";
import { hostsChanged, leader, linkState } from "../link/relay.js";
import { seamFindings } from "../link/seams.js";

/** A line for each of the module's actions that has a key in this browser. */
function keyLines() {
	return KEY_ACTIONS.flatMap(action => {
		const [binding] = game.keybindings.get(ID, action);
		if (!binding) return [];
		return make("li", {}, make("b", {}, keyText(binding.key, binding.modifiers)), `: ${t(`welcome.key.${action}`)}`);
	});
}

/** Resolves once an engine has listed its rulesets, which decide what the dialogs get, or has failed to come. */
function engineHasSpoken() {
	const isComing = () => (leader() ? !leader()?.rulesets : ["connecting", "engineStarting"].includes(linkState()));
	return new Promise(resolve => {
		const look = () => isComing() || resolve(stopListening());
		const stopListening = hostsChanged.listen(look);
		look();
	});
}

export async function welcome() {
	await engineHasSpoken();
	await game.settings.set(ID, "welcomed", [...setting("welcomed"), idOf(game.user)]);
	const findings = [...seamFindings(), ...(adapter.findings?.([]) ?? [])];
	const [does, ...notes] = [
		[!isAddedByHand() && textIfAny("welcome.ofTheSystem"), howToPlay()].filter(Boolean).join(" "),
		...(leader() ? [] : [advice()]),
		...findings.map(({ message }) => message),
	].map(text => make("p", {}, text));
	const keys = make("ul", {}, ...keyLines());
	await postOwnCard(make("h3", {}, t("title")), does, ...notes, keys, make("p", {}, t("welcome.tools")));
}
