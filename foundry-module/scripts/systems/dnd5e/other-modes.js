/** For a roll that skips its dialog and is out of reach: which other attack mode would reach. */
import { answerTo, measureRequest, withSettings } from "../../attack/ask.js";
import { notify } from "../../foundry/chat.js";
import { t } from "../../foundry/i18n.js";
import { armamentWith, weaponOf } from "./armament.js";

/**
 * Tell the roller of a mode that reaches all targets. Nothing is said without an answer.
 * @param {SystemData} activity
 * @param {string|undefined} usedMode
 * @param {TokenDocument} from
 * @param {TokenDocument[]} tokens those that are out of reach
 */
export async function suggestMode(activity, usedMode, from, tokens) {
	/** @type {{value?: string, label?: string}[]} */
	const modes = activity.item.system.attackModes ?? [];
	const mode = modes.find(({ value }) => value && activity.getActionType(value) !== activity.getActionType(usedMode));
	if (!mode) return;
	const fields = withSettings(from.parent, armamentWith(activity.actor, weaponOf(activity, mode.value)));
	const answer = await answerTo(measureRequest(from, tokens, { purpose: "label", forRoll: true, ...fields }));
	if (answer.targets.some(target => target.band === "out")) return;
	notify(t("dnd5e.otherMode", { mode: game.i18n.localize(mode.label ?? ""), weapon: activity.item.name }));
}
