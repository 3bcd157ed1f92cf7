/**
 * The module's entries in a dialog's situational modifiers, which the user can untick and the chat card names.
 *
 * Up to DSA5 7 the roll reads the select. From 8 it reads a widget's own array, which the select only shows.
 * In both, a counter-attack replaces the whole list, so the entries are put back whenever the dialog changes.
 */
import { asOwnChange } from "../../display/dialog-field.js";
import { make } from "../../foundry/dom.js";

const OWN = "dps-bridge.";

export class SituationalModifiers {
	#app;
	#root;
	#spareHolder;
	/** @type {Dsa5Extra[]} */
	#extras = [];
	/** The ids of the entries that the user has unticked. */
	#unticked = new Set();
	#observer = new MutationObserver(() => this.#restore());

	/**
	 * @param {AnyApplication} app
	 * @param {HTMLElement} root
	 * @param {HTMLElement} spareHolder takes a list where the dialog has none
	 */
	constructor(app, root, spareHolder) {
		this.#app = app;
		this.#root = root;
		this.#spareHolder = spareHolder;
		this.#observer.observe(root, { childList: true, subtree: true });
	}

	/** @param {Dsa5Extra[]} extras */
	set(extras) {
		this.#extras = extras.filter(({ value }) => value).map(extra => ({ ...extra, id: OWN + extra.id }));
		this.#restore();
	}

	stop() {
		this.#observer.disconnect();
	}

	#restore() {
		const widget = this.#app.getSituationalModifiersWidget?.();
		if (widget) this.#restoreInWidget(widget);
		else this.#restoreInSelect();
	}

	/** @param {{id: string, value: unknown}[]} present */
	#isComplete(present) {
		const [now, wanted] = [present, this.#extras].map(list => String(list.map(({ id, value }) => [id, value])));
		return now === wanted;
	}

	/**
	 * @param {string} id
	 * @param {boolean} ticked
	 */
	#noteTick(id, ticked) {
		this.#unticked[ticked ? "delete" : "add"](id);
	}

	/** @param {SystemData} widget */
	#restoreInWidget(widget) {
		/** @type {{value: number, selected: boolean, ref: {id: string}}[]} */
		const present = widget.getModifiers().filter((/** @type {SystemData} */ one) => one.ref?.id?.startsWith(OWN));
		for (const { ref, selected } of present) this.#noteTick(ref.id, selected);
		if (this.#isComplete(present.map(({ ref, value }) => ({ id: ref.id, value })))) return;
		for (const { ref } of present) widget.removeModifier(ref.id);
		for (const { id, ...extra } of this.#extras) {
			widget.addModifier({ ...extra, selected: !this.#unticked.has(id), ref: { id } });
		}
		asOwnChange(() => widget.dispatchChange());
	}

	#restoreInSelect() {
		const present = [...this.#root.querySelectorAll("option")].filter(option => option.dataset.id?.startsWith(OWN));
		if (this.#isComplete(present.map(({ dataset, value }) => ({ id: dataset.id ?? "", value })))) return;
		const select = this.#root.querySelector('select[name="situationalModifiers"]') ?? this.#addSelect();
		for (const option of present) option.remove();
		select.append(...this.#extras.map(extra => this.#option(extra)));
		this.#recompute(select);
		if (!select.children.length && this.#spareHolder.contains(select)) select.parentElement?.remove();
	}

	/** In the same wrapper as DSA5's own, which DSA5 fills or removes for a counter-attack. */
	#addSelect() {
		const select = make("select", { name: "situationalModifiers", multiple: true });
		this.#spareHolder.append(make("div", { className: "modifiers" }, select));
		return select;
	}

	/** @param {Dsa5Extra} extra */
	#option({ id, name, value, type }) {
		const option = make("option", { value, selected: !this.#unticked.has(id) }, `${name} [${value}]`);
		Object.assign(option.dataset, { id, type });
		option.onmousedown = event => {
			event.preventDefault(); // as DSA5's own options do; a plain click would untick all others
			option.selected = !option.selected;
			this.#noteTick(id, option.selected);
			this.#recompute(option.parentElement);
		};
		return option;
	}

	/** @param {Element|null} select */
	#recompute(select) {
		asOwnChange(() => select?.dispatchEvent(new Event("change", { bubbles: true })));
	}
}
