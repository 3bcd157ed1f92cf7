/** A Dexterity save from a chat card. It gets its cover from the effect's origin, as a part that can be unticked. */
import { PATIENCE_MS } from "../../attack/pending.js";
import { notify } from "../../foundry/chat.js";
import { make, refit, tickBox } from "../../foundry/dom.js";
import { signed, t, textIfAny } from "../../foundry/i18n.js";
import { Problem } from "../../foundry/problem.js";
import { ID } from "../../foundry/settings.js";
import { isBlindToCover } from "./armament.js";
import { BUTTONS } from "./attack-roll.js";
import { leftToAnother } from "./other-modules.js";
import { coverOf } from "./save-card.js";

/**
 * @typedef {object} SavePart
 * @property {number} value what is added to the system's own part, which is that of a status
 * @property {string} why
 * @property {boolean} isTicked
 */

/**
 * By the system's configuration of the roll, which its hooks and its dialog also have.
 * @type {WeakMap<SystemData, SavePart>}
 */
const parts = new WeakMap();

/**
 * @param {SaveCover} cover
 * @param {number} byStatus
 * @param {string} name the token's
 */
function partFor({ bonus, level, spared }, byStatus, name) {
	if (spared) return { value: 0, why: t("dnd5e.save.spared", { why: t(`area.spared.${spared}`, { name }) }) };
	const cover = textIfAny(`cover.${level}`);
	if (!cover || !(bonus > 0)) return undefined;
	const value = Math.max(0, Math.trunc(bonus) - byStatus);
	const values = { cover, bonus: signed(bonus), status: signed(byStatus) };
	return { value, why: t(byStatus ? "dnd5e.save.coverAndStatus" : "dnd5e.save.cover", values) };
}

/**
 * @param {SystemData} card
 * @param {SystemData} config
 * @param {TokenDocument|undefined} token
 */
async function partFromCard(card, { subject: actor, ability }, token) {
	const byStatus = ability === "dex" ? (actor.system.attributes?.ac?.cover ?? 0) : 0;
	const item = card.getAssociatedItem?.();
	if (item && isBlindToCover(item))
		return byStatus ? { value: -byStatus, why: t("dnd5e.save.noCover", item) } : undefined;
	/** @type {SaveRecord|undefined} */
	const record = card.flags[ID]?.save;
	if (!record || !token || record.scene !== token.parent?.id) return undefined;
	const timeout = new Promise((_, reject) => setTimeout(() => reject(new Problem("slow")), PATIENCE_MS));
	const cover = /** @type {SaveCover|undefined} */ (await Promise.race([coverOf(record, token), timeout]));
	return cover && (cover.spared || ability === "dex") ? partFor(cover, byStatus, token.name) : undefined;
}

/**
 * Find a save's part before its dialog opens. Never rejects.
 * @param {SystemData[]} configurations
 */
export async function prepareSave([config, , message]) {
	const card = game.messages.get(config.event?.target?.closest?.("[data-message-id]")?.dataset.messageId ?? "");
	if (!card || leftToAnother()) return;
	const { scene, token } = message?.data?.speaker ?? {};
	try {
		const part = await partFromCard(card, config, game.scenes.get(scene)?.tokens.get(token));
		if (part) parts.set(config, { ...part, isTicked: true });
	} catch (error) {
		if (config.ability === "dex") notify(t("dnd5e.save.without", { why: Problem.from(error).message }));
	}
}

/**
 * @param {SystemData} config
 * @param {SystemData} rollConfig
 */
export function addSavePart(config, rollConfig) {
	const { value, isTicked } = parts.get(config) ?? {};
	if (value && isTicked) rollConfig.parts = [...(rollConfig.parts ?? []), `${value}[${t("modifier.cover")}]`];
}

/**
 * The hook fires for the dialogs of all d20 rolls, and again for each part that is drawn anew.
 * @param {AnyApplication} app
 */
export function showSavePart(app) {
	const part = parts.get(app.config);
	if (!part || app.element.querySelector(".dps-bridge-panel")) return;
	const box = tickBox(`${t("modifier.cover")} ${signed(part.value)}`, part.isTicked, isTicked => {
		part.isTicked = isTicked;
		app.rebuild();
	});
	const content = [
		make("p", {}, part.why),
		...(part.value ? [make("span", { className: "dps-bridge-fields" }, box)] : []),
	];
	app.element.querySelector(BUTTONS)?.before(make("section", { className: "dps-bridge-panel" }, ...content));
	refit(app);
}
