/**
 * One Twodsix attack, from its dialog to its last shot.
 *
 * With one target, values go into Twodsix's own fields. Whatever those cannot hold (several targets, or an entry
 * that the open dialog does not offer) gets a field in the panel, and is applied just before each shot.
 */
import { modifierOf } from "../../attack/ask.js";
import { DialogField, asOwnChange, isOwnChange } from "../../display/dialog-field.js";
import { warnWithoutDialog } from "../../display/notices.js";
import { Panel } from "../../display/panel.js";
import { refit } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { Choices, shotAt } from "./choices.js";
import { targetList, kindOf, slotOf, statusKeysOf } from "./target-list.js";
import { RowFields } from "./row-fields.js";

/**
 * Twodsix's fields in the open dialog. It leaves out those that it has no use for.
 * @typedef {object} DialogParts
 * @property {DialogField} [range]
 * @property {ChildNode|null} [caption] the text beside the range
 * @property {DialogField} [rollType]
 * @property {MultiSelect|null} list
 * @property {Panel} panel
 */

/**
 * Normal changes nothing, and opposites cancel.
 * @param {RollType} a
 * @param {RollType} b
 */
const combined = (a, b) => (b === "Normal" || a === b ? a : a === "Normal" ? b : "Normal");

export class AttackRoll {
	#attack;
	#draft;
	#skillRollType;
	#systemValues;
	/** Twodsix reads the targets once, before the dialog. */
	#firstTargets = [...game.user.targets].map(token => token.document);
	/** @type {import("./choices.js").Shot[]} */
	#shots = [];
	#choices = new Choices();
	/** @type {DialogParts|undefined} */
	#dialog;
	/** @type {Map<string|null, RowFields>} */
	#rowFields = new Map();
	/**
	 * The keys that the dialog's list offers.
	 * @type {string[]}
	 */
	#offered = [];
	/**
	 * The keys that are in that list for the target, and not by the user's choice.
	 * @type {string[]}
	 */
	#automatic = [];
	/**
	 * What the dialog was confirmed with.
	 * @type {{rollType: RollType, keys: string[]}}
	 */
	#confirmed = { rollType: "Normal", keys: [] };
	#shotsFired = 0;

	/**
	 * @param {import("../../attack/pending.js").PendingAttack} attack
	 * @param {TwodsixRoll} draft Twodsix's settings so far
	 * @param {RollType} skillRollType
	 */
	constructor(attack, draft, skillRollType) {
		this.#attack = attack;
		this.#draft = draft;
		this.#skillRollType = skillRollType;
		const { weaponsRange = 0, rangeLabel = "" } = draft.rollModifiers;
		this.#systemValues = { range: weaponsRange, label: rangeLabel, rollType: draft.rollType };
	}

	/** The one target whose values Twodsix's own fields can hold. */
	get #onlyShot() {
		return this.#firstTargets.length <= 1 && this.#shots.length === 1 ? this.#shots[0] : undefined;
	}

	get #rangeIsInDialog() {
		const range = this.#dialog?.range;
		return Boolean(range && (this.#onlyShot || !this.#shots.length || range.isOverruled));
	}

	/**
	 * What the dialog's list should hold.
	 * @param {string[]} listed what it holds now
	 */
	#updatedList(listed) {
		const only = this.#onlyShot;
		const usersKeys = listed.filter(key => !this.#automatic.includes(key));
		const keys = only ? this.#choices.keysOf(only, usersKeys).filter(key => this.#choices.isTicked(only, key)) : [];
		this.#automatic = keys.filter(key => this.#offered.includes(key));
		return [...usersKeys, ...this.#automatic];
	}

	/**
	 * Waits briefly for the answer, and puts it in place of Twodsix's values.
	 * @param {boolean} showDialog
	 */
	async prepare(showDialog) {
		this.#automatic = this.#firstTargets.length === 1 ? statusKeysOf(this.#firstTargets[0].actor) : [];
		await this.#attack.refresh();
		this.#shots = this.#attack.rows.map(shotAt);
		const keys = Object.keys(targetList());
		this.#offered = keys.length > 1 ? keys : []; // Twodsix shows no list for a single entry
		const [only, modifiers] = [this.#onlyShot, this.#draft.rollModifiers];
		if (showDialog || this.#attack.answer) modifiers.targetModifier = this.#updatedList(modifiers.targetModifier ?? []);
		if (only?.result) {
			Object.assign(modifiers, { weaponsRange: this.#choices.rangeOf(only), rangeLabel: "DPS Bridge" });
			this.#draft.rollType = combined(this.#skillRollType, only.result.rollType);
		}
		if (showDialog) return this.#attack.keepFresh();
		this.#attack.stop();
		return warnWithoutDialog(this.#attack);
	}

	/**
	 * @param {AnyApplication} app
	 * @param {Element} form
	 */
	attach(app, form) {
		const range = DialogField.find(form, "rollModifiers.weaponsRange", String(this.#systemValues.range));
		const rollType = DialogField.find(form, "rollType", this.#systemValues.rollType);
		const list = /** @type {MultiSelect|null} */ (form.querySelector('[name="rollModifiers.targetModifier"]'));
		const panel = new Panel(this.#attack);
		this.#dialog = { range, rollType, list, panel, caption: range?.element.nextSibling };
		if (list) this.#noteUsersChanges(list);
		range?.element.addEventListener("input", () => this.#show());
		form.prepend(panel.element);
		this.#attack.follow(() => {
			this.#shots = this.#attack.rows.map(shotAt);
			this.#show();
			refit(app);
		});
	}

	/** @param {MultiSelect} list */
	#noteUsersChanges(list) {
		let before = [...list.value];
		list.addEventListener("change", () => {
			const now = [...list.value];
			const changed = [...before, ...now].filter(key => before.includes(key) !== now.includes(key));
			before = now;
			if (isOwnChange()) return;
			const { usersSlots } = this.#choices;
			for (const key of changed) usersSlots.add(slotOf(key));
			this.#automatic = this.#automatic.filter(key => !usersSlots.has(slotOf(key)));
			this.#show();
		});
	}

	#show() {
		if (!this.#dialog) return;
		this.#fillOwnFields(this.#dialog);
		const { list, panel } = this.#dialog;
		const listed = [...(list?.value ?? this.#draft.rollModifiers.targetModifier ?? [])];
		const shown = this.#attack.rows.filter((row, index) => {
			const shot = this.#shots[index];
			const keys = this.#choices.keysOf(shot, listed);
			const hasRange = !shot.result || modifierOf(shot.result, "range") || this.#choices.typedRanges.has(shot.id);
			const withRange = Boolean(hasRange) && !this.#rangeIsInDialog;
			const fields =
				this.#rowFields.get(row.id) ?? new RowFields(panel.fieldsOf(row), this.#choices, () => this.#show());
			this.#rowFields.set(row.id, fields);
			fields.show(shot, withRange, keys);
			return shot.result || withRange || keys.length || this.#shots.length > 1;
		});
		panel.render(this.#notes(), shown);
	}

	/** @param {DialogParts} dialog */
	#fillOwnFields({ range, caption, rollType, list }) {
		const only = this.#onlyShot;
		if (only?.result) {
			range?.set(String(this.#choices.rangeOf(only)));
			rollType?.set(combined(this.#skillRollType, only.result.rollType));
		} else if (this.#attack.problem) {
			range?.set(only && this.#choices.rangeOf(only)?.toString());
			rollType?.set();
		} else {
			range?.set("0");
			rollType?.set(this.#skillRollType);
		}
		const measured = only ? "DPS Bridge" : t("twodsix.perTarget");
		if (caption) caption.textContent = ` (${this.#attack.answer ? measured : this.#systemValues.label})`;
		if (!list) return;
		const keys = this.#updatedList([...list.value]);
		if (String(keys) !== String([...list.value])) asOwnChange(() => (list.value = keys));
	}

	#notes() {
		const [first, now] = [this.#firstTargets, this.#shots].map(list => String(list.flatMap(one => one.id ?? [])));
		const overriding = this.#shots.flatMap(({ statusKeys, measuredKeys }) =>
			statusKeys.filter(key => !measuredKeys.includes(key) && measuredKeys.some(other => kindOf(other) === kindOf(key)))
		);
		return [
			...(this.#shots.length > 1 ? [t("twodsix.inOrder")] : []),
			...(first === now ? [] : [t("twodsix.retargeted")]),
			...[...new Set(overriding)].map(key => t("twodsix.statusCounts", targetList()[key])),
		];
	}

	/** @param {TwodsixRoll} settings what Twodsix read from its dialog */
	confirm(settings) {
		this.#confirmed = { rollType: settings.rollType, keys: [...(settings.rollModifiers.targetModifier ?? [])] };
	}

	/**
	 * Twodsix rolls every shot with the same settings, going round the targets.
	 * @param {TwodsixRoll} settings
	 * @returns {() => void} puts them back as they were, after the shot
	 */
	applyNext(settings) {
		this.#attack.fire();
		const { rollType, rollModifiers: modifiers } = settings;
		const { weaponsRange, targetModifier } = modifiers;
		if (this.#dialog || this.#attack.answer)
			this.#apply(this.#shots[this.#shotsFired++ % this.#shots.length], settings);
		return () => {
			settings.rollType = rollType;
			Object.assign(modifiers, { weaponsRange, targetModifier });
		};
	}

	/**
	 * @param {import("./choices.js").Shot|undefined} shot undefined where nothing is targeted
	 * @param {TwodsixRoll} settings
	 */
	#apply(shot, settings) {
		const { rollType, keys: listed } = this.#confirmed;
		const modifiers = settings.rollModifiers;
		if (!this.#rangeIsInDialog)
			modifiers.weaponsRange = shot ? (this.#choices.rangeOf(shot) ?? modifiers.weaponsRange) : 0;
		if (!shot || this.#onlyShot || this.#dialog?.rollType?.isOverruled) settings.rollType = rollType;
		else if (shot.result) settings.rollType = combined(rollType, shot.result.rollType);
		const ticked = shot ? this.#choices.keysOf(shot, listed).filter(key => this.#choices.isTicked(shot, key)) : [];
		modifiers.targetModifier = [...listed, ...ticked];
	}
}
