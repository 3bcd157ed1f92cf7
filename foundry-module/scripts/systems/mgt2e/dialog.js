/**
 * Draws the shots into an open attack dialog. The band goes into its range list. All else is added to its one free
 * modifier at the click on Attack, since Parry reads that field too.
 */
import { PendingAttack } from "../../attack/pending.js";
import { DialogField } from "../../display/dialog-field.js";
import { Panel } from "../../display/panel.js";
import { hasNumber, showTickBoxes } from "../../display/tick-boxes.js";
import { refit } from "../../foundry/dom.js";
import { signed, t } from "../../foundry/i18n.js";
import { partOf } from "../../shot/shot.js";
import { worstTotal } from "../../shot/worst.js";

export const SELECTORS = {
	dm: "input.skillDialogDM",
	attack: "button.attackRoll",
	range: "select.attackDialogRange",
	bands: ["+1", "+0", "-2", "-4"].map(value => `select.attackDialogRange > [value="${value}"]`),
};

export class AttackDialog {
	#app;
	#attack;
	#range;
	#panel;

	/**
	 * @param {AnyApplication} app
	 * @param {HTMLElement} root
	 * @param {Pick<AttackSetup, "actor"|"weapon">} setup
	 */
	constructor(app, root, setup) {
		const list = /** @type {HTMLSelectElement|null} */ (root.querySelector(SELECTORS.range));
		/** @type {Part[]} */
		const fallbacks = list ? [{ kind: "range", value: Number(list.value), source: "system" }] : [];
		const shareOf = () => ({ fallbacks });
		const attack = new PendingAttack({ ...setup, shareOf, combine: worstTotal });
		this.#app = app;
		this.#attack = attack;
		this.#panel = new Panel(attack);
		this.#range = list && new DialogField(list, text => attack.volley.overruleRoll("range", { value: Number(text) }));
		this.#panel.element.classList.add("dps-bridge-narrow");
		const button = /** @type {HTMLElement} */ (root.querySelector(SELECTORS.attack));
		const footer = button.closest("footer") ?? button;
		footer.before(this.#panel.element);
		const field = /** @type {HTMLInputElement} */ (root.querySelector(SELECTORS.dm));
		footer.addEventListener("click", event => event.composedPath().includes(button) && this.#roll(field), true);
		attack.rememberWeapon();
		attack.open(() => this.#draw());
	}

	/** What the range list gives of the shot that is rolled. */
	get #listed() {
		return (this.#range && partOf(this.#attack.volley.combined, "range")?.value) ?? 0;
	}

	/** The rest of that shot. */
	get #added() {
		return this.#attack.volley.combined.total - this.#listed;
	}

	#draw() {
		const { rows, volley } = this.#attack;
		this.#range?.show(this.#listed < 0 ? String(this.#listed) : `+${this.#listed}`);
		for (const row of rows) {
			const parts = row.shot.parts.filter(part => hasNumber(part) && !(part.kind === "range" && this.#range));
			showTickBoxes(this.#panel.fieldsOf(row), volley, row, parts);
		}
		this.#panel.render([
			...(rows.length > 1 && rows[0].isRated ? [t("mgt2e.worst", { total: signed(volley.combined.total) })] : []),
			...(this.#added ? [t("mgt2e.added", { value: signed(this.#added) })] : []),
		]);
		refit(this.#app);
	}

	/**
	 * The dialog's own handler reads the field during this click. The dialog can outlast the click, so it is put back.
	 * @param {HTMLInputElement} field
	 */
	#roll(field) {
		const { rows, volley } = this.#attack;
		this.#attack.fire(rows.map(row => ({ ...row, shot: volley.combined })));
		if (!this.#added) return;
		const typed = field.value;
		field.value = String((parseInt(typed) || 0) + this.#added);
		setTimeout(() => (field.value = typed));
	}

	close() {
		this.#attack.stop();
	}
}
