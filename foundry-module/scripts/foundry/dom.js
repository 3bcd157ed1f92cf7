/** Building elements. Strings become text nodes, so a name can never become markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} [properties]
 * @param {(Node|string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
	const element = Object.assign(document.createElement(tag), properties);
	element.append(...children);
	return element;
}

/**
 * A button that gives the focus back, since Foundry ignores its keys, such as T for targeting, while a button has it.
 * It acts once on a double click, and not again while its last action is under way.
 * @param {string} text
 * @param {() => unknown} onclick
 */
export function button(text, onclick) {
	const element = make("button", { type: "button" }, text);
	let isBusy = false;
	element.onclick = async ({ detail: clickCount }) => {
		element.blur();
		if (isBusy || clickCount > 1) return;
		isBusy = true;
		try {
			await onclick();
		} finally {
			isBusy = false;
		}
	};
	return element;
}

/**
 * The element in a hook's `html`. Foundry 12 hands over jQuery objects, later versions elements.
 * @param {any} html
 * @returns {HTMLElement}
 */
export const elementOf = html => (html?.jquery ? html[0] : html);

/**
 * Fit a window to its content, and keep it on the screen. Foundry's older windows keep their height unless told.
 * @param {AnyApplication} app
 */
export function refit(app) {
	if (elementOf(app.element)?.isConnected) app.setPosition(app.element.jquery ? { height: "auto" } : {});
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function tickBox(text, checked, onChange) {
	const box = make("input", { type: "checkbox", checked });
	box.onchange = () => onChange(box.checked);
	return make("label", {}, box, text);
}

/**
 * Fill an element anew only if it is to show something else, so that a control in it keeps the focus.
 * @param {HTMLElement} holder
 * @param {unknown[]} values what the children are made from
 * @param {() => Node[]} makeChildren
 */
export function refill(holder, values, makeChildren) {
	if (holder.dataset.shown === String(values)) return;
	holder.dataset.shown = String(values);
	holder.replaceChildren(...makeChildren());
}
