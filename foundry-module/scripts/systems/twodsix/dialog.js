/**
 * Draws an attack's shots into Twodsix's open dialog, and turns each edit there into an overrule.
 *
 * Twodsix's fields for the range and the roll type show the top target's. Its list shows what all targets have by the
 * user's choice, or all that the only one has. Whatever those cannot hold is in each target's row of the panel.
 */
import { DialogField, asOwnChange, isOwnChange } from "../../display/dialog-field.js";
import { Panel } from "../../display/panel.js";
import { leaveOut } from "../../display/tick-boxes.js";
import { refit } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { RowFields, rangeText, typedRange } from "./row-fields.js";
import { entryOf } from "./share.js";
import { listedKeysOf, slotFor, targetList } from "./target-list.js";

/**
 * @param {ShotRow} row
 * @param {string} key
 */
const partWithKey = ({ shot }, key) => shot.parts.find(part => part.key === key);

export class AttackDialog {
	#app;
	#attack;
	#panel;
	#range;
	#rollType;
	#list;
	/** The keys that the list offers. Entries that are added while it is open are not among them. */
	#offered;
	/**
	 * The keys that were last drawn into the list.
	 * @type {string[]}
	 */
	#listed = [];
	#ownCaption;
	#isForAnArea;
	/** @type {Map<string|null, RowFields>} */
	#rowFields = new Map();

	/**
	 * Twodsix leaves out the fields that it has no use for.
	 * @param {AnyApplication} app
	 * @param {Element} form
	 * @param {import("../../attack/pending.js").PendingAttack} attack
	 * @param {string} ownCaption what Twodsix says beside its own range
	 * @param {boolean} isForAnArea
	 */
	constructor(app, form, attack, ownCaption, isForAnArea) {
		this.#isForAnArea = isForAnArea;
		const { volley } = attack;
		this.#app = app;
		this.#attack = attack;
		this.#ownCaption = ownCaption;
		this.#range = DialogField.find(form, "rollModifiers.weaponsRange", text =>
			volley.overrule(volley.rows.slice(0, 1), "range", typedRange(text))
		);
		this.#rollType = DialogField.find(form, "rollType", text =>
			volley.overruleRollType(volley.rows, /** @type {RollType} */ (text))
		);
		this.#list = /** @type {MultiSelect|null} */ (form.querySelector('[name="rollModifiers.targetModifier"]'));
		this.#list?.addEventListener("change", () => isOwnChange() || this.#noteListEdit());
		const options = [...(this.#list?.querySelectorAll("option") ?? [])].map(option => option.value);
		this.#offered = Object.keys(targetList()).filter(key => options.includes(key));
		this.#panel = new Panel(attack);
		form.prepend(this.#panel.element);
	}

	/**
	 * An entry that is added takes the place of any other for light or for cover.
	 * With several targets the list shows the user's additions, so removing one leaves each target what it had before.
	 */
	#noteListEdit() {
		const { volley } = this.#attack;
		const [before, now] = [this.#listed, [...(this.#list?.value ?? [])]];
		for (const row of volley.rows) {
			for (const key of before.filter(one => !now.includes(one))) {
				const part = partWithKey(row, key);
				if (part && (volley.rows.length === 1 || part.source === "user")) leaveOut(volley, [row], part);
			}
			for (const key of now.filter(one => !before.includes(one))) {
				volley.overrule([row], partWithKey(row, key)?.kind ?? slotFor(row, key), entryOf(key));
			}
		}
	}

	/** @param {ShotRow[]} rows */
	#drawList(rows) {
		/** @param {string} key */
		const belongs = key =>
			this.#offered.includes(key) &&
			rows.every(({ shot }) => listedKeysOf(shot).includes(key)) &&
			(rows.length === 1 || rows.some(row => partWithKey(row, key)?.source === "user"));
		this.#listed = listedKeysOf(rows[0].shot).filter(belongs);
		const list = this.#list;
		if (list && String(this.#listed) !== String([...list.value])) asOwnChange(() => (list.value = this.#listed));
	}

	/** @param {ShotRow} row */
	#fieldsOf(row) {
		const fields = this.#rowFields.get(row.id) ?? new RowFields(this.#panel.fieldsOf(row), this.#attack.volley, row.id);
		this.#rowFields.set(row.id, fields);
		return fields;
	}

	/** @param {boolean} isRetargeted */
	draw(isRetargeted) {
		const { rows } = this.#attack;
		const [[top], hasSeveral] = [rows, rows.length > 1];
		this.#range?.show(rangeText(top.shot));
		this.#rollType?.show(top.shot.rollType);
		const caption = this.#range?.element.nextSibling;
		const source = top.isRated || isRetargeted ? "DPS Bridge" : this.#ownCaption;
		if (caption) caption.textContent = ` (${hasSeveral ? t("twodsix.topTarget") : source})`;
		this.#drawList(rows);
		const inDialog = { range: Boolean(this.#range) && !hasSeveral, rollType: !hasSeveral, keys: this.#listed };
		const shown = rows.filter(row => this.#fieldsOf(row).draw(row, inDialog) || row.result);
		const notes = {
			inOrder: hasSeveral,
			retargeted: isRetargeted && top.token && top.isRated && !this.#isForAnArea,
			nearest: this.#isForAnArea && top.token && !hasSeveral,
			throw: this.#attack.isThrow && top.isRated,
		};
		this.#panel.render(
			Object.entries(notes).flatMap(([key, applies]) => (applies ? t(`twodsix.${key}`) : [])),
			shown
		);
		refit(this.#app);
	}
}
