/** Statuses, movement and others in the fight in the user's language. Their words are under `DPS.condition`. */
import { t, textIfAny } from "../foundry/i18n.js";

/**
 * What a condition is called, such as "target prone"; undefined for a modifier of another kind.
 * @param {string} kind
 * @param {Reason} [reason]
 */
export function conditionName(kind, reason = {}) {
	const side = ["attacker", "target"].find(one => kind.startsWith(one));
	const status = textIfAny(`condition.status.${reason.status ?? kind.slice(side?.length).toLowerCase()}`);
	const row = textIfAny(`condition.row.${reason.row}`) ?? reason.row;
	return textIfAny(`condition.kind.${kind}`, { status, row }) ?? (side && status && t(`condition.${side}`, { status }));
}

/**
 * What is said after a condition's name and amount.
 * @param {Modifier} modifier
 */
export const conditionPhrases = ({ reason, offers }) =>
	[
		textIfAny(`condition.case.${reason.case}`),
		reason.prevents && t("condition.prevents"),
		textIfAny(`condition.remark.${reason.remark}`),
		offers && t("condition.offered", { effect: t(`effect.${offers}`) }),
	].flatMap(phrase => (typeof phrase === "string" ? phrase : []));
