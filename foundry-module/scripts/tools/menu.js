/** The window behind the status light. */
import { updated } from "../attack/updates.js";
import { advice } from "../display/status.js";
import { openWindow } from "../display/window.js";
import { button, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { AttackPart } from "./attack-part.js";

/**
 * The GM's tools by when they are used, each by the key of its title.
 * @type {Record<string, Record<string, () => unknown>>}
 */
const TOOLS = {
	preparing: {
		"menu.settings": () => /** @type {SystemData} */ (game.settings).sheet.render(true),
		"rules.title": async () => (await import("./house-rules.js")).showHouseRules(),
		"check.title": async () => (await import("./check.js")).showCheck(canvas.scene),
	},
	inDoubt: {
		"selfTest.title": async () => (await import("./self-test/window.js")).showSelfTest(),
		"log.download": async () => (await import("./download-log.js")).downloadLog(),
	},
	betweenGames: { "convert.title": async () => (await import("./convert.js")).showConverter() },
};

function toolGroups() {
	const rows = Object.entries(TOOLS).flatMap(([group, tools]) => {
		const buttons = Object.entries(tools).map(([title, open]) => button(t(title), open));
		return [make("h4", {}, t(`menu.${group}`)), make("div", { className: "dps-bridge-buttons" }, ...buttons)];
	});
	return make("section", { className: "dps-bridge-tools" }, ...rows);
}

export function openMenu() {
	const [state, attack] = [make("p"), new AttackPart()];
	function update() {
		state.textContent = advice();
		attack.update();
	}
	const stopListening = updated.listen(update); // before the attack listens, so that it asks about the weapon in hand
	update();
	return openWindow("title", [state, attack.element, ...(game.user.isGM ? [toolGroups()] : [])], () => {
		stopListening();
		attack.stop();
	});
}
