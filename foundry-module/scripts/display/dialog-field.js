/** A field of a system's roll dialog. It holds no state: it shows a shot's value, and reports what the user enters. */

let writing = false;

/** Whether a change event is the module's own. `isTrusted` cannot tell: it is false for other modules too. */
export const isOwnChange = () => writing;

/** @param {() => void} write whatever events it fires are the module's own */
export function asOwnChange(write) {
	const wasWriting = writing;
	writing = true;
	try {
		write();
	} finally {
		writing = wasWriting;
	}
}

export class DialogField {
	/** Whether the user is typing in it. What stands there meanwhile, such as a lone minus, must not be replaced. */
	#isBeingTyped = false;

	/**
	 * @param {HTMLInputElement|HTMLSelectElement} element
	 * @param {(text: string) => void} onEdit
	 */
	constructor(element, onEdit) {
		this.element = element;
		/** What the game system has put into it. */
		this.systemValue = this.#value;
		/** @param {Event} event */
		const report = event => {
			if (writing) return;
			const isBlank = element.type === "number" && !element.value;
			this.#isBeingTyped = isBlank && event.type === "input";
			onEdit(this.#value);
		};
		if (!this.#box) element.addEventListener("input", report); // a box would report one click twice
		element.addEventListener("change", report);
		element.addEventListener("blur", event => this.#isBeingTyped && report(event));
	}

	/**
	 * @param {ParentNode} root
	 * @param {string} name
	 * @param {(text: string) => void} onEdit
	 */
	static find(root, name, onEdit) {
		const element = /** @type {HTMLInputElement|null} */ (root.querySelector(`[name="${name}"]`));
		return element ? new DialogField(element, onEdit) : undefined;
	}

	/** @returns {HTMLInputElement|undefined} */
	get #box() {
		return this.element.type === "checkbox" ? /** @type {HTMLInputElement} */ (this.element) : undefined;
	}

	/** A tick box has its value while it is ticked, and is blank otherwise. */
	get #value() {
		return this.#box?.checked === false ? "" : this.element.value;
	}

	/** @returns {HTMLOptionElement[]} */
	get options() {
		return [...this.element.querySelectorAll("option")];
	}

	/**
	 * Put a value in without telling the dialog, and return whether that changed it.
	 * @param {string} [value] by default, the system's own
	 */
	put(value = this.systemValue) {
		const { element } = this;
		const isNumber = element.type === "number";
		if (isNumber) element.setAttribute("placeholder", value); // what counts while it is blank
		const isThere =
			isNumber && element.value && value ? Number(element.value) === Number(value) : this.#value === value;
		if (isThere || this.#isBeingTyped) return false;
		if (this.#box) this.#box.checked = Boolean(value);
		else element.value = value;
		return true;
	}

	/** Tell the dialog that the field has changed. */
	announce() {
		asOwnChange(() => this.element.dispatchEvent(new Event("change", { bubbles: true })));
	}

	/** @param {string} [value] by default, the system's own */
	show(value) {
		if (this.put(value)) this.announce();
	}
}
