/** The rows of a form whose fields Python describes. */
import { html } from "viewer/dom.js";

/** @typedef {HTMLInputElement|HTMLSelectElement} Input */

/**
 * Show a value in a field, unless the user is typing or sliding there.
 * @param {Input} input
 * @param {string|number} value
 */
export function showValue(input, value) {
	if (input !== document.activeElement || input instanceof HTMLSelectElement) input.value = String(value);
}

/** @param {unknown} value */
const asText = value =>
	value === undefined || value === null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

/** @param {FormField} field */
function inputFor({ name, kind, choices = [], default: usual }) {
	if (kind === "flag") return html("input", { name, type: "checkbox" });
	if (kind !== "choice")
		return html("input", { name, type: kind, step: kind === "number" && "any", placeholder: asText(usual) });
	const offered = usual === null ? [["", ""], ...choices] : choices;
	return html("select", { name }, ...offered.map(([value, label]) => html("option", { value }, label)));
}

/**
 * @param {FormField} field
 * @param {(value: string|boolean) => void} onChange
 */
export function rowFor(field, onChange) {
	const input = inputFor(field);
	input.onchange = () => {
		const isFlag = input instanceof HTMLInputElement && field.kind === "flag";
		if (input.reportValidity()) onChange(isFlag ? input.checked : input.value.trim());
	};
	return { input, row: html("label", { class: "field" }, html("span", {}, field.label), input) };
}

/**
 * @param {Input} input
 * @param {FormField} field
 * @param {unknown} value undefined where the field has its default
 */
export function showField(input, field, value) {
	if (input instanceof HTMLSelectElement) showValue(input, asText(value ?? field.default));
	else if (field.kind === "flag") input.checked = Boolean(value ?? field.default);
	else showValue(input, asText(value));
}
