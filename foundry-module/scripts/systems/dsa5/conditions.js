/** The fields of DSA5's ranged dialog for a shot into melee, for movement, and for the size as which cover counts. */
import { modifierOf } from "../../attack/ask.js";
import { DialogField } from "../../display/dialog-field.js";
import { partOf } from "../../shot/shot.js";

/**
 * By the kind of part: the list's name, and the engine's rows in the order of its options.
 * @type {Record<string, {name: string, rows: string[]}>}
 */
export const MOVEMENT = {
	targetMoved: { name: "targetMovement", rows: ["slow", "still", "fast"] },
	attackerMoved: { name: "shooterMovement", rows: ["still", "walks", "runs"] },
};

/** The key of measured cover, whose option depends on the size of all targets. */
const BY_THE_ENGINE = "smaller";
/** In the order of the list's options. */
const SIZES = ["tiny", "small", "average", "big", "giant"];

/** @param {string} key an option's or a box's value, which is its modifier */
const amountOf = key => ({ key, value: Number(key) });

export class ConditionFields {
	/** @type {Map<string, DialogField>} by the kind of part that each stands for */
	#fields = new Map();
	#onChoice;
	/**
	 * What was last drawn: the shot, the targets' ids, and the size without cover and with it.
	 * @type {{shot: Shot, targets: string, ownSize?: string, size?: string}|undefined}
	 */
	#drawn;
	/** @type {string|undefined} the size that the user has given the present targets */
	#correctedSize;

	/**
	 * @param {HTMLElement} root the dialog
	 * @param {boolean} ratesMovement false where DSA5 fills those lists by itself
	 * @param {(kind: string, overrule: Overrule|undefined) => void} onChoice
	 */
	constructor(root, ratesMovement, onChoice) {
		/** @type {(kind: string, name: string, onEdit: (key: string) => void) => void} */
		const find = (kind, name, onEdit) => {
			const field = DialogField.find(root, name, onEdit);
			if (field) this.#fields.set(kind, field);
		};
		this.#onChoice = onChoice;
		find("intoMelee", "combatTurmoil", key => this.#noteTick(key));
		find("cover", "size", key => this.#noteSize(key));
		for (const [kind, { name }] of ratesMovement ? Object.entries(MOVEMENT) : []) {
			find(kind, name, key => onChoice(kind, amountOf(key)));
		}
	}

	/** @param {string} key blank where the box was unticked */
	#noteTick(key) {
		const part = this.#drawn && partOf(this.#drawn.shot, "intoMelee");
		const wasTheUsers = part?.source === "user" && !part.overruled;
		this.#onChoice("intoMelee", key ? amountOf(key) : wasTheUsers || !part ? undefined : "off");
	}

	/**
	 * A size that is chosen for a target in cover overrules the cover. For any other it corrects the target's own size.
	 * @param {string} key
	 */
	#noteSize(key) {
		const { shot, ownSize, size } = this.#drawn ?? {};
		if (!shot || !partOf(shot, "cover")?.key) this.#correctedSize = key;
		else this.#onChoice("cover", key === size ? undefined : { key, value: Number(key) - Number(ownSize) });
	}

	/**
	 * The options for the size of the target that is hardest to hit, without its cover and with it.
	 * DSA5 itself chooses a size once, and does not follow a new target.
	 * @param {DialogField} field
	 * @param {AttackRow[]} rows
	 */
	#sizesOf(field, rows) {
		const keys = field.options.map(option => option.value);
		const places = rows.map(({ token, result, isRated }) => {
			const ofTheActor = token && keys[SIZES.indexOf(token.actor?.system.status?.size?.value ?? "average")];
			const own = keys.indexOf(this.#correctedSize ?? ofTheActor ?? field.systemValue);
			const smaller = Number(isRated && result && modifierOf(result, "cover")?.reason.sizesSmaller) || 0;
			return { own, inCover: Math.max(0, own - smaller) };
		});
		const [{ own, inCover }] = places.sort((a, b) => a.inCover - b.inCover);
		return { ownSize: keys[own], size: keys[inCover] };
	}

	/**
	 * Whether one of the fields stands for a part.
	 * @param {Part} part
	 */
	hold({ kind, key }) {
		return this.#fields.has(kind) && Boolean(key);
	}

	/**
	 * The option or the box for a modifier, with what it adds; undefined where the dialog has none that fits.
	 * @param {Modifier} modifier
	 * @returns {Amount|undefined}
	 */
	#choiceFor({ kind, value, reason }) {
		const field = this.#fields.get(kind);
		if (!field) return undefined;
		if (kind === "intoMelee") return amountOf(field.element.value);
		const keys = field.options.map(option => option.value);
		if (kind === "cover") return reason.sizesSmaller ? { key: BY_THE_ENGINE, value } : undefined;
		const key = keys[MOVEMENT[kind].rows.indexOf(String(reason.row))];
		return Number(key) === value ? amountOf(key) : undefined; // house rules may have other values
	}

	/**
	 * @param {AttackRow} row
	 * @returns {Required<SystemShare>}
	 */
	shareOf({ result, isRated }) {
		/** @type {Required<SystemShare>} */
		const share = { parts: [], fallbacks: [], entries: {} };
		for (const [kind, { systemValue }] of this.#fields) {
			if (kind !== "cover" && systemValue) share.fallbacks.push({ kind, ...amountOf(systemValue), source: "system" });
			const modifier = isRated && result ? modifierOf(result, kind) : undefined;
			const choice = modifier && this.#choiceFor(modifier);
			if (!choice) continue;
			share.entries[kind] = { key: choice.key };
			const value = choice.value - (modifier.value - (modifier.houseRule ?? 0));
			const byEffects = { kind: `${kind}Effects`, adjusts: kind, value, isAppliedElsewhere: true };
			if (value) share.parts.push({ ...byEffects, source: "system" });
		}
		return share;
	}

	/**
	 * Choose a shot's options, and return the fields that have changed. The dialog is not told yet.
	 * A part that no option stands for is in the list of situational modifiers, so its field has to add nothing.
	 * @param {import("../../shot/volley.js").Volley} volley
	 */
	choose({ combined: shot, rows }) {
		const [sizeField, targets] = [this.#fields.get("cover"), String(rows.map(row => row.id))];
		if (targets !== this.#drawn?.targets) this.#correctedSize = undefined;
		const { ownSize, size } = sizeField ? this.#sizesOf(sizeField, rows) : {};
		this.#drawn = { shot, targets, ownSize, size };
		return [...this.#fields].flatMap(([kind, field]) => {
			const part = partOf(shot, kind);
			const key = part?.isOff ? undefined : part?.key;
			if (kind === "cover") return field.put(key === BY_THE_ENGINE ? size : (key ?? ownSize)) ? field : [];
			return field.put(part && (key ?? (kind === "intoMelee" ? "" : "0"))) ? field : [];
		});
	}

	/**
	 * Keep movement that was measured out of DSA5's memory of this roll, from which it fills the next dialog.
	 * In a combat, what the user has chosen is for one turn too.
	 * @param {SystemData} record
	 * @param {Shot} shot
	 */
	correctMemory(record, shot) {
		for (const [kind, { name }] of Object.entries(MOVEMENT)) {
			const field = this.#fields.get(kind);
			if (!field || !(name in record)) continue;
			if (game.combats.some(combat => combat.started)) delete record[name];
			else if (partOf(shot, kind)?.source !== "user") record[name] = field.systemValue;
		}
	}
}
