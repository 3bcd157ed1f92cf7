/** Form fields, and reading them. */
import { escaped } from "/page/core.js";
import { parseHTML } from "./utils.js";

/** Choices are a list or an object, of labels or of objects that have one. */
export function optionsHtml(choices, { selected, blank, localize, valueAttr = "value", labelAttr = "label" } = {}) {
	const chosen = (selected instanceof Set ? [...selected] : [selected].flat()).map(String);
	const entries = Object.entries(choices ?? {}).map(([key, choice]) =>
		choice instanceof Object ? [choice[valueAttr] ?? key, choice[labelAttr], choice.rule] : [key, choice]
	);
	const option = ([value, label, isRule]) => {
		const text = localize ? game.i18n.localize(label) : label;
		const isChosen = chosen.includes(String(value));
		return isRule ? "<hr>" : new Option(text, value, isChosen).outerHTML;
	};
	return [...(typeof blank === "string" ? [["", blank]] : []), ...entries].map(option).join("");
}

export function createInput({ name, value, options, ...config }) {
	const input = parseHTML(
		options ? `<select>${optionsHtml(options, { selected: value, ...config })}</select>` : "<input>"
	);
	input.name = name;
	if (!options) input.setAttribute("value", value ?? "");
	return input;
}

export function createFormGroup({ label, input }) {
	const group = parseHTML(
		`<div class="form-group"><label>${escaped(label)}</label><div class="form-fields"></div></div>`
	);
	group.lastChild.append(input);
	return group;
}

/** Every named field that is not disabled, with its typed value in `object`. A tick box that has a value gives that. */
export class FormDataExtended extends FormData {
	object = {};

	constructor(form) {
		super();
		for (const field of form.querySelectorAll("[name]:not(button, :disabled)")) {
			if (field.type === "radio" && !field.checked) continue;
			const isNumber = field.type === "number" || field.dataset.dtype === "Number";
			const ofABox = field.hasAttribute("value") ? (field.checked ? field.value : null) : field.checked;
			const value =
				field.type === "checkbox" ? ofABox : isNumber ? (field.value ? Number(field.value) : null) : field.value;
			this.set(field.getAttribute("name"), (this.object[field.getAttribute("name")] = value));
		}
	}
}
