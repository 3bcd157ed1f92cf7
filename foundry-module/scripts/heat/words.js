/** The engine's answers about heat, in the user's language. */
import { make } from "../foundry/dom.js";
import { number, signed, t, textIfAny } from "../foundry/i18n.js";
import { refusalText } from "../foundry/problem.js";

/**
 * @param {TokenDocument} token
 * @param {number|undefined} round undefined outside combat
 */
export const cardHeading = ({ name }, round) => make("h3", {}, round ? t("heat.inRound", { name, round }) : name);

/** @param {HeatOutlook} forecast */
export const forecastLine = ({ heat, attack, movement }) =>
	t("heat.forecast", { heat: number(heat), attack: signed(attack), movement: signed(movement) });

/** @param {HeatOutlook} forecast */
export const riskLines = ({ risk }) =>
	Object.entries(risk).map(([effect, percent]) => `${t(`heat.effect.${effect}`)}: ${percent}%`);

/**
 * The rolled checks as a list, for a chat card.
 * @param {HeatCheck[]} checks
 * @param {(check: HeatCheck) => string|undefined} [lossOf] what a failed check has cost
 */
export function checkList(checks, lossOf = () => undefined) {
	const lines = checks.map(check => {
		const dice = check.roll === null ? t("heat.automatic") : t("heat.roll", check);
		const outcome = check.happens
			? make("b", {}, [t("heat.happens"), lossOf(check)].filter(Boolean).join(": "))
			: t("heat.passed");
		return make("li", {}, `${t(`heat.effect.${check.effect}`)}: ${dice}, `, outcome);
	});
	return lines.length ? make("ul", {}, ...lines) : make("p", {}, t("heat.noChecks"));
}

/**
 * Why the engine has no answer. A value that it refuses is named as the bar names it.
 * @param {import("../foundry/problem.js").Problem} problem
 */
export function refusalLine({ keys, message }) {
	const field = textIfAny(`heat.field.${keys.field}`);
	return field ? refusalText("", { ...keys, field }) : message;
}
