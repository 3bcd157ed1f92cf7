/** The list of house rules to start from: the running game's table first, and then the worked examples. */
import { adapter } from "../foundry/adapter.js";
import { make } from "../foundry/dom.js";
import { t, textIfAny } from "../foundry/i18n.js";
import { leader, request } from "../link/relay.js";
import { worldRules } from "../scene/house-rules.js";

/** @param {string} name */
function freeName(name) {
	let number = 1;
	const numbered = () => (number > 1 ? `${name} ${number}` : name);
	while (worldRules().has(numbered())) number += 1;
	return numbered();
}

/**
 * A table that a GM of another system could use is d20's alone, since only that reads weapons by named fields.
 * @returns {Promise<(HouseRulesEntry & {title: string})[]>} empty while no engine answers
 */
export async function starters() {
	const reply = await request({ type: "rulesets", starters: true }).catch(() => undefined);
	const texts = new Map(Object.entries(reply?.starters ?? {}));
	const own = adapter.dialogsNeed ?? (adapter.install ? adapter.ruleset : "d20");
	const { title = own } = leader()?.rulesets?.find(({ name }) => name === own) ?? {};
	const table = { title: t("rules.ownTable", { title }), name: t("rules.ownName", { title }), text: texts.get(own) };
	const examples = [...texts].map(([key, text]) => {
		const name = textIfAny(`rules.starter.${key}`); // one for a particular game has its name in that game system's files
		return { title: name, name, text };
	});
	return [table, ...examples].flatMap(({ title, name, text }) =>
		title && name && text ? { title, name: freeName(name), text } : []
	);
}

/**
 * @param {{title: string}[]} offered
 * @returns {HTMLOptionElement[]} each has its place in the list as its value
 */
export const optionsOf = offered => [
	make("option", { value: "" }, t("rules.startFrom")),
	...offered.map(({ title }, place) => make("option", { value: place }, title)),
];
