/** Building elements. Names only ever go in as text or as attributes. */

/** @typedef {Record<string, string|number|boolean|undefined>} Attributes */

/** @param {string} id */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id of an input or a select */
export const inputById = id => /** @type {HTMLInputElement} */ (byId(id));

/**
 * An attribute that is false or undefined is removed.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node|string)[]} children
 */
export function filled(element, attributes, children = []) {
	for (const [name, value] of Object.entries(attributes)) {
		if (value === false || value === undefined) element.removeAttribute(name);
		else element.setAttribute(name, String(value));
	}
	element.append(...children);
	return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node|string)[]} children
 */
export const svg = (tag, attributes, ...children) =>
	filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node|string)[]} children
 */
export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/**
 * @param {string} kind its classes
 * @param {string|Point[]} line
 */
export const path = (kind, line) => svg("path", { class: kind, d: Array.isArray(line) ? `M${line.join(" ")}` : line });

/**
 * @param {(string|Node)} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
	Object.assign(html("button", { type: "button", ...attributes }, label), { onclick });

/** @param {Record<string, unknown>} roles */
export const classes = roles =>
	Object.keys(roles)
		.filter(role => roles[role])
		.join(" ");

/**
 * Whether a focused control has its own use for a key. A list of choices leaves left, right and Ctrl to the page.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, ctrlKey, metaKey }) {
	if (key === "Escape") return false;
	if (ctrlKey || metaKey) return target instanceof HTMLInputElement && !["checkbox", "range"].includes(target.type);
	if (target instanceof HTMLSelectElement) return key !== "ArrowLeft" && key !== "ArrowRight";
	if (!(target instanceof HTMLInputElement) || target.type === "checkbox") return false;
	return !(target.id === "search" && (key === "ArrowUp" || key === "ArrowDown"));
}

/**
 * @param {Record<string, () => void>} actions by key, such as "Home", "Shift+ArrowUp" or "Ctrl+z"
 * @param {() => boolean} apply
 */
export function onKeys(actions, apply = () => true) {
	addEventListener("keydown", event => {
		const shift = event.shiftKey && event.key.length > 1 ? "Shift+" : "";
		const action = actions[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + shift + event.key];
		if (!action || event.altKey || isTaken(event) || !apply()) return;
		if (event.key !== "Escape") event.preventDefault(); // it also closes a dialog
		action();
	});
}

/**
 * A drawing function that does nothing when it gets the very same pieces as last time.
 * @template {unknown[]} Pieces
 * @param {(...pieces: Pieces) => void} draw
 * @returns {(...pieces: Pieces) => void}
 */
export function whenChanged(draw) {
	/** @type {unknown[]|undefined} */
	let last;
	return (...pieces) => {
		if (last && pieces.every((piece, place) => piece === last?.[place])) return;
		last = pieces;
		draw(...pieces);
	};
}
