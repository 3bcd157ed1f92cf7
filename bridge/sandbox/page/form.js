/** The form for the ruleset, its options, and the chosen token's weapon and traits. form.py says which fields it has. */
import { rowFor, showField, showValue } from "sandbox/fields.js";
import { edit } from "sandbox/link.js";
import { button, byId, html, inputById, whenChanged } from "viewer/dom.js";
import { chosenToken } from "viewer/stage.js";

/** @type {{part: FormPart, field: FormField, input: import("sandbox/fields.js").Input}[]} */
let inputs = [];

const chosenId = () => chosenToken()?.id ?? "";

const build = whenChanged((/** @type {RulesetForm|null} */ form) => {
	inputs = [];
	for (const id of ["weapon", "actor", "options", "cover"]) byId(`${id}-fields`).replaceChildren();
	for (const part of /** @type {const} */ (["weapon", "actor", "options"])) {
		for (const field of form?.parts[part] ?? []) {
			const { name } = field;
			const { row, input } = rowFor(field, value => edit({ type: "setField", part, token: chosenId(), name, value }));
			inputs.push({ part, field, input });
			// Whether walls stop a shot is never out of sight.
			byId(`${part === "options" && name === "cover" ? name : part}-fields`).append(row);
		}
	}
	byId("samples").replaceChildren(
		...(form?.samples ?? []).map(name => button(name, () => edit({ type: "chooseWeapon", token: chosenId(), name })))
	);
});

const listRulesets = whenChanged((/** @type {SandboxState["rulesets"]} */ rulesets) => {
	byId("ruleset").replaceChildren(...rulesets.map(({ name, title }) => html("option", { value: name }, title)));
	byId("ruleset").onchange = () => edit({ type: "chooseRuleset", name: inputById("ruleset").value });
});

/** @param {SandboxState} state */
export function showForm({ rulesets, ruleset, form, options, tokens }) {
	listRulesets(rulesets);
	showValue(inputById("ruleset"), ruleset);
	build(form);
	const token = tokens.find(({ id }) => id === chosenId());
	const values = { weapon: token?.weapon, actor: token?.actor, options };
	for (const sample of byId("samples").children) sample.ariaPressed = String(sample.textContent === token?.weaponName);
	for (const { part, field, input } of inputs) showField(input, field, values[part]?.[field.name]);
}
