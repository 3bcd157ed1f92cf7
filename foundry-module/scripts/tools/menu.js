/** The window behind the status light. */
import { PendingAttack } from "../attack/pending.js";
import { armedItems, asWeapon, chosenWeapon } from "../attack/weapons.js";
import { Panel } from "../display/panel.js";
import { advice } from "../display/status.js";
import { isOtherCause, showTickBoxes } from "../display/tick-boxes.js";
import { openWindow } from "../display/window.js";
import { adapter } from "../foundry/adapter.js";
import { notify } from "../foundry/chat.js";
import { button, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { actingActor } from "../foundry/tokens.js";
import { postAttack } from "./attack-card.js";

/**
 * The modifiers for a chosen weapon, and a chat card of them: the way to play in a system without an adapter.
 * @param {Actor} actor
 * @param {Item[]} weapons
 */
function weaponPart(actor, weapons) {
	const select = make("select", {}, ...weapons.map(item => make("option", {}, item.name)));
	select.selectedIndex = Math.max(
		0,
		weapons.findIndex(item => item.id === chosenWeapon(actor)?.id)
	);
	const item = () => weapons[select.selectedIndex];
	const weapon = asWeapon(item(), actor);
	const shareOf = (/** @type {AttackRow} */ row) => adapter.shareOf?.(row, item()) ?? {};
	const audience = game.user.isGM ? undefined : "player";
	const attack = new PendingAttack({ actor, weapon, shareOf, audience, hasNoDice: true });
	const panel = new Panel(attack);
	const post = button(t("menu.post"), () => postAttack(attack).catch(error => notify(Problem.from(error).message)));
	select.onchange = () => {
		attack.weapon = asWeapon(item(), actor);
		attack.rememberWeapon();
		attack.refresh();
	};
	attack.follow(() => {
		for (const row of attack.rows) {
			showTickBoxes(panel.fieldsOf(row), attack.volley, row, row.shot.parts.filter(isOtherCause));
		}
		panel.render();
		post.disabled = !attack.answer;
	});
	return { attack, content: [make("label", {}, t("menu.weapon"), select), panel.element, post] };
}

export function openMenu() {
	const actor = actingActor();
	const weapons = armedItems(actor);
	const part = actor && weapons.length ? weaponPart(actor, weapons) : undefined;
	const tools = make(
		"div",
		{ className: "dps-bridge-buttons" },
		button(t("selfTest.title"), async () => (await import("./self-test/window.js")).showSelfTest()),
		button(t("check.title"), async () => (await import("./check.js")).showCheck(canvas.scene)),
		button(t("convert.title"), async () => (await import("./convert.js")).showConverter()),
		button(t("rules.title"), async () => (await import("./house-rules.js")).showHouseRules()),
		button(t("log.download"), async () => (await import("./download-log.js")).downloadLog())
	);
	const content = [make("p", {}, advice()), ...(part?.content ?? []), ...(game.user.isGM ? [tools] : [])];
	return openWindow("title", content, () => part?.attack.stop());
}
