/**
 * Shows parts of a shot among a dialog's situational modifiers, which the user can untick and the chat card names.
 *
 * Up to DSA5 7 the roll reads the select. From 8 it reads a widget's own array, which the select only shows.
 * In both, a counter-attack replaces the whole list, so the entries are put back whenever the dialog changes.
 */
import { asOwnChange } from "../../display/dialog-field.js";
import { titleOf } from "../../display/words.js";
import { make } from "../../foundry/dom.js";

const OWN = "dps-bridge.";

/**
 * @param {Part} part
 * @returns {Dsa5Entry}
 */
const entryFor = part => ({
	id: OWN + part.kind,
	name: part.label ?? titleOf(part),
	value: ((part.isOff && part.overruled) || part).value,
	type: part.isForDamage ? "dmg" : "",
	selected: !part.isOff,
});

/** @param {SystemData} modifier one of a widget's */
const isOwn = modifier => Boolean(modifier.ref?.id?.startsWith(OWN));

/** @param {{id: string, value: unknown, selected: boolean}[]} entries */
const summaryOf = entries => String(entries.map(({ id, value, selected }) => [id, value, selected]));

export class SituationalModifiers {
	#app;
	#root;
	#spareHolder;
	#onTick;
	/** @type {Dsa5Entry[]} */
	#entries = [];
	/** What the widget held after it was last written, so that one that stores entries in its own way is not written without end. */
	#written = { wanted: "", held: "" };
	#observer = new MutationObserver(() => {
		this.#noteTicks();
		this.#restore();
	});

	/**
	 * @param {AnyApplication} app
	 * @param {HTMLElement} root
	 * @param {HTMLElement} spareHolder takes a list where the dialog has none
	 * @param {(kind: string, isTicked: boolean) => void} onTick
	 */
	constructor(app, root, spareHolder, onTick) {
		this.#app = app;
		this.#root = root;
		this.#spareHolder = spareHolder;
		this.#onTick = onTick;
		this.#observer.observe(root, { childList: true, subtree: true });
		root.addEventListener("change", () => this.#noteTicks());
	}

	/** @param {Part[]} parts */
	show(parts) {
		this.#entries = parts.map(entryFor);
		this.#restore();
	}

	stop() {
		this.#observer.disconnect();
	}

	get #widget() {
		return this.#app.getSituationalModifiersWidget?.();
	}

	get #options() {
		return [...this.#root.querySelectorAll("option")].filter(option => option.dataset.id?.startsWith(OWN));
	}

	/**
	 * The module's entries as the dialog has them.
	 * @returns {{id: string, value: unknown, selected: boolean}[]}
	 */
	get #present() {
		/** @type {SystemData[]|undefined} */
		const inWidget = this.#widget?.getModifiers().filter(isOwn);
		return (
			inWidget?.map(({ ref, value, selected }) => ({ id: ref.id, value, selected })) ??
			this.#options.map(({ dataset, value, selected }) => ({ id: dataset.id ?? "", value, selected }))
		);
	}

	#noteTicks() {
		const present = this.#present;
		const changed = this.#entries.filter(({ id, selected }) =>
			present.some(one => one.id === id && one.selected !== selected)
		);
		for (const { id, selected } of changed) this.#onTick(id.slice(OWN.length), !selected);
	}

	#restore() {
		const [wanted, held] = [this.#entries, this.#present].map(summaryOf);
		if (wanted === held || (wanted === this.#written.wanted && held === this.#written.held)) return;
		const recompute = this.#widget ? this.#writeToWidget(this.#widget) : this.#writeToSelect();
		this.#written = { wanted, held: summaryOf(this.#present) };
		asOwnChange(recompute);
	}

	/**
	 * Entries are removed by a predicate, since one version of the widget does not find them by their id.
	 * @param {SystemData} widget
	 * @returns {() => void} has the dialog work out its total again
	 */
	#writeToWidget(widget) {
		widget.removeModifier(isOwn);
		for (const { id, ...entry } of this.#entries) widget.addModifier({ ...entry, ref: { id } });
		return () => widget.dispatchChange();
	}

	/** @returns {() => void} has the dialog work out its total again */
	#writeToSelect() {
		const select = this.#root.querySelector('select[name="situationalModifiers"]') ?? this.#addSelect();
		for (const option of this.#options) option.remove();
		select.append(...this.#entries.map(entry => this.#option(entry)));
		return () => {
			select.dispatchEvent(new Event("change", { bubbles: true }));
			if (!select.children.length && this.#spareHolder.contains(select)) select.parentElement?.remove();
		};
	}

	/** In the same wrapper as DSA5's own, which DSA5 fills or removes for a counter-attack. */
	#addSelect() {
		const select = make("select", { name: "situationalModifiers", multiple: true });
		this.#spareHolder.append(make("div", { className: "modifiers" }, select));
		return select;
	}

	/** @param {Dsa5Entry} entry */
	#option({ id, name, value, type, selected }) {
		const option = make("option", { value, selected }, `${name} [${value}]`);
		Object.assign(option.dataset, { id, type });
		option.onmousedown = event => {
			event.preventDefault(); // as DSA5's own options do; a plain click would untick all others
			this.#onTick(id.slice(OWN.length), !option.selected);
		};
		return option;
	}
}
