import { number, t, textIfAny } from "./i18n.js";

/**
 * Why the engine refused something, in the user's language.
 * @param {string} english the engine's own words, which say the most. A language that has no use for them leaves
 * `refusal.quotesTheEngine` blank
 * @param {RefusalKeys} keys
 * @param {string} [code]
 */
export function refusalText(english, keys, code) {
	const { cause, field, bound, choices = ["…"], found = "…" } = keys; // an older server gives neither
	const values = {
		field,
		found,
		choices: choices.join(", "),
		bound: typeof bound === "number" ? number(bound) : bound,
	};
	const fault = textIfAny(`fault.${keys.case ?? cause}`, values);
	const lacksSubject = fault === english;
	if (english && !lacksSubject && t("refusal.quotesTheEngine")) return english;
	if (fault) return t(`refusal.${cause === "syntax" ? "ofLine" : field ? "ofField" : "ofText"}`, { ...values, fault });
	const general = code === "limit" ? "limit" : field ? "field" : "other";
	return textIfAny(`refusal.${cause}`, values) ?? t(`refusal.${general}`, values);
}

/** Why there is no answer. Its message is in the user's language. */
export class Problem extends Error {
	/**
	 * @param {string} code
	 * @param {string} [detail] what the engine said, in English
	 * @param {RefusalKeys} [keys]
	 */
	constructor(code, detail = "", keys = {}) {
		const known = textIfAny(`problem.${keys.cause}`) ?? textIfAny(`problem.${code}`);
		super(known ?? t("problem.refused", { detail: refusalText(detail, keys, code) }));
		this.code = code;
		this.detail = detail;
		this.keys = keys;
	}

	/**
	 * An error as a Problem. Any other kind is a fault of this module: it is logged, and never reaches the roll.
	 * @param {unknown} error
	 */
	static from(error) {
		if (error instanceof Problem) return error;
		console.error("DPS Bridge |", error);
		return new Problem("internal");
	}
}
