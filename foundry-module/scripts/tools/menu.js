/** The window behind the status light. */
import { PendingAttack, lastWeapons } from "../attack/pending.js";
import { armedItems } from "../attack/weapons.js";
import { Panel } from "../display/panel.js";
import { advice } from "../display/status.js";
import { openWindow } from "../display/window.js";
import { TargetWords, targetName } from "../display/words.js";
import { adapter } from "../foundry/adapter.js";
import { postCard } from "../foundry/chat.js";
import { button, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { actingActor } from "../foundry/tokens.js";

/**
 * @param {PendingAttack} attack
 * @param {string} weaponName
 */
function postAttack({ answer, from, rows }, weaponName) {
	const lines = rows.flatMap(row => {
		if (!answer || !row.result) return [];
		const words = new TargetWords(answer, row.result);
		const heading = make("b", {}, `${targetName(row, rows, true)}: ${words.total}`);
		return make("p", {}, heading, make("br"), words.inFull);
	});
	return postCard(from, make("h3", {}, weaponName), ...lines);
}

/**
 * The modifiers for a chosen weapon, and a chat card of them: the way to play in a system without an adapter.
 * @param {Actor} actor
 * @param {Item[]} weapons
 */
function weaponPart(actor, weapons) {
	const select = make("select", {}, ...weapons.map(item => make("option", {}, item.name)));
	select.selectedIndex = Math.max(
		0,
		weapons.findIndex(item => item.name === lastWeapons.get(actor.uuid)?.name)
	);
	const weapon = {
		get name() {
			return weapons[select.selectedIndex].name;
		},
		armament: () => adapter.armament(weapons[select.selectedIndex], actor) ?? {},
	};
	// Everybody reads the card, so a GM too gets a player's reasons.
	const attack = new PendingAttack({ actor, weapon, audience: "player" });
	const panel = new Panel(attack);
	const post = button(t("menu.post"), () => postAttack(attack, weapon.name));
	select.onchange = () => {
		attack.rememberWeapon();
		attack.refresh();
	};
	attack.follow(() => {
		panel.render();
		post.disabled = !attack.answer;
	});
	attack.refresh();
	return { attack, content: [make("label", {}, t("menu.weapon"), select), panel.element, post] };
}

export function openMenu() {
	const actor = actingActor();
	const weapons = armedItems(actor);
	const part = actor && weapons.length ? weaponPart(actor, weapons) : undefined;
	const tools = make(
		"div",
		{ className: "dps-bridge-buttons" },
		button(t("selfTest.title"), async () => (await import("./self-test.js")).showSelfTest()),
		button(t("check.title"), async () => (await import("./check.js")).showCheck(canvas.scene)),
		button(t("convert.title"), async () => (await import("./convert.js")).showConverter()),
		button(t("rules.title"), async () => (await import("./house-rules.js")).showHouseRules()),
		button(t("log.download"), async () => (await import("./download-log.js")).downloadLog())
	);
	const content = [make("p", {}, advice()), ...(part?.content ?? []), ...(game.user.isGM ? [tools] : [])];
	return openWindow("title", content, () => part?.attack.stop());
}
