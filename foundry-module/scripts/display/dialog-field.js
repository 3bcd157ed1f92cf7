/** A field of a system's roll dialog that the module fills in, until the user changes it. */

let writing = false;

/** Whether a change event is the module's own. `isTrusted` cannot tell: it is false for other modules too. */
export const isOwnChange = () => writing;

/** @param {() => void} write whatever events it fires are the module's own */
export function asOwnChange(write) {
	writing = true;
	try {
		write();
	} finally {
		writing = false;
	}
}

export class DialogField {
	/** Whether the user has changed it, after which the module leaves it alone. */
	isOverruled = false;

	/**
	 * @param {HTMLInputElement|HTMLSelectElement} element
	 * @param {string} [systemValue] what the game system would have in it
	 */
	constructor(element, systemValue = element.value) {
		this.element = element;
		this.systemValue = systemValue;
		for (const event of ["input", "change"]) {
			element.addEventListener(event, () => {
				this.isOverruled ||= !writing;
			});
		}
	}

	/**
	 * @param {ParentNode} root
	 * @param {string} name
	 * @param {string} [systemValue]
	 */
	static find(root, name, systemValue) {
		const element = /** @type {HTMLInputElement|null} */ (root.querySelector(`[name="${name}"]`));
		return element ? new DialogField(element, systemValue) : undefined;
	}

	/** @param {string} [value] by default, the system's own */
	set(value = this.systemValue) {
		if (this.isOverruled || this.element.value === value) return;
		this.element.value = value;
		asOwnChange(() => this.element.dispatchEvent(new Event("change", { bubbles: true })));
	}
}
