/** What the one who rolls is told: that a roll has gone without its modifiers, and what no dialog has shown. */
import { attackRolled } from "../attack/fired.js";
import { notify } from "../foundry/chat.js";
import { t } from "../foundry/i18n.js";
import { targetedTokens } from "../foundry/tokens.js";
import { lacksRange, reasonsText, totalText } from "./shot-words.js";
import { TargetWords, targetName } from "./words.js";

/** @typedef {import("../attack/pending.js").PendingAttack} PendingAttack */

/**
 * Say that the adapter leaves a roll alone. Without a target there would have been no modifiers anyway.
 * @param {"seam"|"quickRoll"|"fromElsewhere"} cause
 */
export function tellOfPlainRoll(cause) {
	if (targetedTokens().length) notify(t("roll.without", { why: t(`roll.cause.${cause}`) }));
}

/** @param {ShotRow[]} rows */
const outcomeOf = rows => String(rows.map(({ id, shot }) => [id, totalText({ shot })]));

/** @param {{answer: Answer, rows: ShotRow[]}} late */
function tellOfLateShots({ answer, rows }) {
	const lines = rows.map(row => {
		const why = row.result && new TargetWords(answer, row.result).why;
		return `${targetName(row, rows)}: ${totalText({ answer, ...row })} (${why})`;
	});
	notify(t("roll.late", { list: lines.join("; ") }));
}

/**
 * Say what a roll should have had, once the answer that it missed is there.
 * A roll with the values from before a change is told of only if that has made a difference, or may have.
 * @param {PendingAttack} attack
 * @param {import("../foundry/problem.js").Problem} shortfall
 */
async function tellOfLateAnswer(attack, { code, message }) {
	const [rolled, isOutdated] = [outcomeOf(attack.rows), code === "outdated"];
	const late = await attack.lateShots();
	if (isOutdated && late && outcomeOf(late.rows) === rolled) return;
	if (isOutdated) notify(message);
	if (late) tellOfLateShots(late);
}

/**
 * Say so if a roll that went by the label's answer should have had other modifiers.
 * @param {PendingAttack} attack
 */
async function checkProvisionalRoll(attack) {
	const rolled = outcomeOf(attack.rows);
	const late = await attack.lateShots();
	if (late && outcomeOf(late.rows) !== rolled) tellOfLateShots(late);
}

/** @param {PendingAttack} attack */
function tellOfRoll(attack) {
	const { answer, rows, shortfall, wasShown } = attack;
	const hasLostItsTarget = game.user.targets.size > 0 && !targetedTokens().length && !rows[0]?.token;
	if (hasLostItsTarget && !wasShown) notify(t("roll.without", { why: t("roll.cause.targetGone") }));
	if (shortfall && shortfall.code !== "outdated") notify(t("roll.without", { why: shortfall.message }));
	if (shortfall?.code === "slow" || shortfall?.code === "outdated") tellOfLateAnswer(attack, shortfall);
	else if (attack.isProvisional) checkProvisionalRoll(attack);
	if (wasShown || !answer) return;
	for (const { result, shot } of rows) {
		if (!result) continue;
		const rated = { answer, result, shot };
		if (lacksRange(rated) || new TargetWords(answer, result).alarm) notify(reasonsText(rated));
	}
}

export function showNotices() {
	attackRolled.listen(tellOfRoll);
}
