/**
 * Fills an open attack dialog. The band goes into its range list. All else is added to its one free modifier at the
 * click on Attack, since Parry reads that field too.
 */
import { modifierOf } from "../../attack/ask.js";
import { DialogField, isOwnChange } from "../../display/dialog-field.js";
import { Panel } from "../../display/panel.js";
import { ModifierTickBoxes } from "../../display/tick-boxes.js";
import { refit } from "../../foundry/dom.js";
import { signed, t } from "../../foundry/i18n.js";

export const SELECTORS = {
	dm: "input.skillDialogDM",
	attack: "button.attackRoll",
	range: "select.attackDialogRange",
	bands: ["+1", "+0", "-2", "-4"].map(value => `select.attackDialogRange > [value="${value}"]`),
};

/**
 * The value to choose in the range list, which has the book's alone.
 * @param {AttackRow} row
 */
function listedRange({ result }) {
	const modifier = result && modifierOf(result, "range");
	return modifier && Number(modifier.standard ?? modifier.value);
}

export class AttackDialog {
	#app;
	#attack;
	#range;
	#panel;
	#tickBoxes = new ModifierTickBoxes(
		row => this.#extrasOf(row),
		() => this.#show()
	);
	/** What the panel says will be added. */
	#added = 0;

	/**
	 * @param {AnyApplication} app
	 * @param {HTMLElement} root
	 * @param {import("../../attack/pending.js").PendingAttack} attack
	 */
	constructor(app, root, attack) {
		this.#app = app;
		this.#attack = attack;
		const list = /** @type {HTMLSelectElement|null} */ (root.querySelector(SELECTORS.range));
		this.#range = list ? new DialogField(list) : undefined;
		list?.addEventListener("change", () => {
			if (!isOwnChange()) this.#show();
		});
		this.#panel = new Panel(attack);
		this.#panel.element.classList.add("dps-bridge-narrow");
		const button = /** @type {HTMLElement} */ (root.querySelector(SELECTORS.attack));
		const footer = button.closest("footer") ?? button;
		footer.before(this.#panel.element);
		const field = /** @type {HTMLInputElement} */ (root.querySelector(SELECTORS.dm));
		footer.addEventListener(
			"click",
			event => {
				if (!event.composedPath().includes(button)) return;
				this.#addTo(field);
				attack.fire();
			},
			{ capture: true }
		);
		attack.rememberWeapon();
		attack.follow(() => this.#show());
		attack.refresh();
	}

	get #rated() {
		return this.#attack.rowsRatedBy("mgt2e");
	}

	/** @param {AttackRow} row */
	#extrasOf(row) {
		const modifiers = this.#rated.includes(row) ? (row.result?.modifiers ?? []) : [];
		const ofTheRange = (/** @type {Modifier} */ { houseRule = 0 }) => (this.#range?.isOverruled ? 0 : houseRule);
		return modifiers.map(one => ({ kind: one.kind, value: one.kind === "range" ? ofTheRange(one) : one.value }));
	}

	#show() {
		const rated = this.#rated;
		/** @param {AttackRow} row */
		const total = row => this.#tickBoxes.sum(row) + (this.#range?.isOverruled ? 0 : (listedRange(row) ?? 0));
		const [worst] = rated.toSorted((a, b) => total(a) - total(b));
		const listed = worst && listedRange(worst);
		this.#range?.set(listed === undefined ? undefined : listed < 0 ? String(listed) : `+${listed}`);
		this.#added = worst ? this.#tickBoxes.sum(worst) : 0;
		this.#tickBoxes.show(this.#panel, this.#attack.rows);
		this.#panel.render([
			...(rated.length > 1 ? [t("mgt2e.worst")] : []),
			...(this.#added ? [t("mgt2e.added", { value: signed(this.#added) })] : []),
		]);
		refit(this.#app);
	}

	/**
	 * The dialog's own handler reads the field during this click. The dialog can outlast the click, so it is put back.
	 * @param {HTMLInputElement} field
	 */
	#addTo(field) {
		if (!this.#added) return;
		const typed = field.value;
		field.value = String((parseInt(typed) || 0) + this.#added);
		setTimeout(() => (field.value = typed));
	}

	close() {
		this.#attack.stop();
	}
}
