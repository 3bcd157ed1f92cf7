/** Additions to the module's part of Foundry's settings form. */
import { status } from "../display/status.js";
import { adapter } from "../foundry/adapter.js";
import { button, elementOf, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { refusalText } from "../foundry/problem.js";
import { ID, setting, settingChanged } from "../foundry/settings.js";
import { hostsChanged, ownHost, request } from "../link/relay.js";
import { arrangeSettings } from "./settings-layout.js";

/** @typedef {HTMLInputElement|HTMLSelectElement} Field */

/**
 * Make the field a list. A name that the engine does not know stays on offer, marked as such.
 * @param {Field} field
 * @param {Replies["rulesets"]["rulesets"]} rulesets
 */
function offer(field, rulesets) {
	const titles = new Map([["", t("choice.systemRuleset")]]);
	for (const ruleset of rulesets) titles.set(ruleset.name, ruleset.title);
	const chosen = field.value.trim();
	if (!titles.has(chosen)) titles.set(chosen, t("choice.unknownRuleset", { name: chosen }));
	const list = field instanceof HTMLSelectElement ? field : make("select", { name: field.name, id: field.id });
	list.replaceChildren(...[...titles].map(([key, title]) => make("option", { value: key }, title)));
	list.value = chosen;
	if (list !== field) field.replaceWith(list);
}

/**
 * A line for each file in the server's folder that has a mistake.
 * @param {Replies["rulesets"]} reply
 */
const mistakeLines = ({ faults = [], problems }) =>
	faults.map((fault, index) => {
		const text = refusalText(problems[index].split(`${fault.file}: `).pop() ?? "", fault);
		return make("p", { className: "notes hint" }, `${fault.file}: ${text}`);
	});

/**
 * Have the field follow the engine and the house rules' window while the form is open. Otherwise, saving the form would
 * put back the ruleset from before.
 * @param {Element} group the ruleset's part of the form
 */
function followRulesets(group) {
	const field = () => /** @type {Field} */ (group.querySelector(`[name="${ID}.ruleset"]`));
	const more = make("div", { className: "dps-bridge-rules" });
	const open = button(t("rules.title"), async () => (await import("./house-rules.js")).showHouseRules());
	group.append(more);
	more.append(open);

	async function refresh() {
		if (!group.isConnected) return stops.forEach(stop => stop());
		const reply = await request({ type: "rulesets" }).catch(() => undefined);
		if (!reply) return;
		offer(field(), reply.rulesets);
		while (open.nextSibling) open.nextSibling.remove();
		more.append(...mistakeLines(reply));
	}
	/** @param {string} key */
	function takeStored(key) {
		if (key !== "ruleset") return;
		if (field() instanceof HTMLSelectElement) field().append(make("option", { value: setting(key) }));
		field().value = setting(key);
		field().dispatchEvent(new Event("change", { bubbles: true }));
		refresh();
	}
	const stops = [hostsChanged.listen(refresh), settingChanged.listen(takeStored)];
	refresh();
}

/**
 * Keeps the key off a shared screen, offers the engine's rulesets, and puts the rare settings out of the way.
 * @param {AnyApplication} _
 * @param {unknown} html
 */
export function improveSettingsForm(_, html) {
	const [connection, ruleset] = ["connection", "ruleset"].map(key =>
		elementOf(html).querySelector(`[name="${ID}.${key}"]`)
	);
	if (!game.user.isGM) return connection?.closest(".form-group")?.remove();
	Object.assign(connection ?? {}, { type: "password", autocomplete: "new-password" });
	const group = ruleset?.closest(".form-group");
	if (group && !group.querySelector(".dps-bridge-rules")) followRulesets(group);
	adapter.improveSettings?.(elementOf(html));
	arrangeSettings(elementOf(html), Boolean(ownHost()?.serverFault) || status() === "noKey");
}
