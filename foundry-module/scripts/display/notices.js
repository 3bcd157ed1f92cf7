/** What the one who rolls is told: that a roll has gone without its modifiers, and what no dialog has shown. */
import { attackRolled } from "../attack/fired.js";
import { notify } from "../foundry/chat.js";
import { t } from "../foundry/i18n.js";
import { targetedTokens } from "../foundry/tokens.js";
import { shotOf } from "../shot/shot.js";
import { reasonsText, totalText } from "./shot-words.js";
import { TargetWords, targetName } from "./words.js";

/** @typedef {import("../attack/pending.js").PendingAttack} PendingAttack */

/**
 * Say that the adapter leaves a roll alone. Without a target there would have been no modifiers anyway.
 * @param {"seam"|"quickRoll"|"fromElsewhere"} cause
 */
export function tellOfPlainRoll(cause) {
	if (targetedTokens().length) notify(t("roll.without", { why: t(`roll.cause.${cause}`) }));
}

/**
 * Say what a roll should have had, once the answer that it missed is there.
 * @param {PendingAttack} attack
 */
async function tellOfLateAnswer({ asked, rows: rolled }) {
	const answer = await asked.reply?.catch(() => undefined);
	if (!answer) return;
	const rows = asked.rows.map((row, at) => ({ ...row, result: answer.targets[at] }));
	const lines = rows.map(row => {
		const shot = shotOf(row.result, { parts: rolled.find(({ id }) => id === row.id)?.share.parts });
		return `${targetName(row, rows)}: ${totalText(shot, row.result)} (${new TargetWords(answer, row.result).why})`;
	});
	notify(t("roll.late", { list: lines.join("; ") }));
}

/** @param {PendingAttack} attack */
function tellOfRoll(attack) {
	const { answer, rows, shortfall, wasShown } = attack;
	if (shortfall) notify(t("roll.without", { why: shortfall.message }));
	if (shortfall?.code === "slow") tellOfLateAnswer(attack);
	if (wasShown || !answer) return;
	for (const { result, shot } of rows) {
		if (result && new TargetWords(answer, result).alarm) notify(reasonsText({ answer, result, shot }));
	}
}

export function showNotices() {
	attackRolled.listen(tellOfRoll);
}
