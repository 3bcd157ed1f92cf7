/** The window behind the status light. */
import { answerTo } from "../attack/ask.js";
import { PendingAttack } from "../attack/pending.js";
import { prospectsInDialog } from "../attack/prospects.js";
import { armedItems, asWeapon, chosenWeapon } from "../attack/weapons.js";
import { Panel } from "../display/panel.js";
import { reasonsText, totalText } from "../display/shot-words.js";
import { advice } from "../display/status.js";
import { openWindow } from "../display/window.js";
import { targetName } from "../display/words.js";
import { adapter } from "../foundry/adapter.js";
import { notify, postCard } from "../foundry/chat.js";
import { button, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { actingActor, idOf } from "../foundry/tokens.js";

/** The most tokens through whose eyes the engine looks. */
const MOST_WITNESSES = 256;

/**
 * An attack's answer for a card that everybody reads. A GM's holds only what the players' tokens see.
 * @param {PendingAttack} attack
 */
async function publicAnswer({ answer, from, lastRequest }) {
	const players = game.users.filter(user => !user.isGM);
	const isPlayers = (/** @type {TokenDocument} */ token) =>
		players.some(user => token.testUserPermission(user, "OWNER"));
	if (!game.user.isGM || lastRequest?.type !== "measure") return answer;
	const witnesses = from?.parent?.tokens.filter(token => !token.hidden && isPlayers(token)).map(idOf) ?? [];
	/** @type {PlayersView} */
	const view = from?.parent?.tokenVision ? { witnesses: witnesses.slice(0, MOST_WITNESSES) } : { drawn: "all" };
	return answerTo({ ...lastRequest, ...view, purpose: "label", forRoll: true });
}

/**
 * Post the shots. What is overruled in an open roll dialog of the same weapon counts here too.
 * @param {PendingAttack} attack
 */
async function postAttack(attack) {
	const { from, weapon } = attack;
	const inDialog = prospectsInDialog().filter(prospect => prospect.weapon.id === weapon.id);
	const shown = attack.rows.map(row => ({
		...row,
		shot: (inDialog.find(({ token }) => token === row.token) ?? row).shot,
	}));
	const answer = await publicAnswer(attack);
	const toldOf = (/** @type {ShotRow} */ row) =>
		game.user.isGM && answer?.targets.find(({ token }) => token && token === row.id);
	const rows = shown.map(row => ({ ...row, result: toldOf(row) || row.result }));
	const lines = rows.flatMap(row => {
		const { result, shot } = row;
		if (!answer || !result) return [];
		const heading = make("b", {}, `${targetName(row, rows, true)}: ${totalText(shot, result)}`);
		return make("p", {}, heading, make("br"), reasonsText({ answer, result, shot }));
	});
	return postCard(from, make("h3", {}, weapon.name ?? ""), ...lines);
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
		weapons.findIndex(item => item.id === chosenWeapon(actor)?.id)
	);
	const item = () => weapons[select.selectedIndex];
	const weapon = asWeapon(item(), actor);
	const shareOf = (/** @type {AttackRow} */ row) => adapter.shareOf?.(row, item()) ?? {};
	// Everybody reads the card, so a GM too gets a player's reasons.
	const attack = new PendingAttack({ actor, weapon, shareOf, audience: "player" });
	const panel = new Panel(attack);
	const post = button(t("menu.post"), () => postAttack(attack).catch(error => notify(Problem.from(error).message)));
	select.onchange = () => {
		attack.weapon = asWeapon(item(), actor);
		attack.rememberWeapon();
		attack.refresh();
	};
	attack.follow(() => {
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
