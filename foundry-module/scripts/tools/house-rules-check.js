/** What is to be said of house rules before they are saved. */
import { advice } from "../display/status.js";
import { adapter } from "../foundry/adapter.js";
import { t } from "../foundry/i18n.js";
import { Problem, refusalText } from "../foundry/problem.js";
import { leader, request } from "../link/relay.js";
import { worldRules } from "../scene/house-rules.js";

/** The engine's limits. A wrong file, such as a map, is refused before it is read. */
export const FILE_BYTES = 2 ** 20;
const MOST_RULES = 100;

/**
 * A mistake that needs no engine to be found.
 * @param {HouseRulesEntry} rules
 */
function plainMistakeIn({ name, text }) {
	if (!text.trim()) return leader() ? t("rules.noText") : t("rules.unchecked", { why: advice() });
	if (!name) return t("rules.noName");
	if (text.length > FILE_BYTES) return t("rules.tooLarge");
	if (/[\0\uFFFD]/.test(text)) return t("rules.encoding"); // what a browser makes of bytes that it cannot read
	if (worldRules().size >= MOST_RULES && !worldRules().has(name)) return t("rules.tooMany", { most: MOST_RULES });
	return undefined;
}

/**
 * @param {HouseRulesEntry} rules
 * @returns {Promise<{mistake?: string, warning?: string}>} why they cannot be saved, or what they would stop
 */
export async function verdictOn(rules) {
	const mistake = plainMistakeIn(rules);
	if (mistake) return { mistake };
	try {
		const reply = await request({ type: "rules", ...rules, checkOnly: true });
		const { dialogsNeed } = adapter;
		const stopsDialogs = dialogsNeed && "extends" in reply && reply.extends !== dialogsNeed;
		return stopsDialogs ? { warning: t("rules.stopsDialogs", { title: game.system.title, dialogsNeed }) } : {};
	} catch (error) {
		const { code, detail, keys, message } = Problem.from(error);
		const isRefused = detail && code !== "versions";
		return { mistake: isRefused ? refusalText(detail, keys, code) : t("rules.unchecked", { why: message }) };
	}
}
