/**
 * The engine's keys and numbers in the user's language, as plain text.
 *
 * A ruleset's own words are in the language files, under `DPS.ruleset.<name>`; those of house rules that stand alone
 * under `house`. For each field of a modifier's reason, `title.<field>` replaces the common name of the band or level,
 * and `phrase.<field>` is said after it. Each is one text with {value} or {signed} in it, or has a text for each value and
 * may have `any` for the rest.
 */
import { isConcealed, modifierOf } from "../attack/ask.js";
import { number, signed, t, textIfAny } from "../foundry/i18n.js";
import { changesDice, counts } from "../shot/shot.js";
import { conditionName, conditionPhrases } from "./condition-words.js";

const COMMON_KINDS = ["range", "light", "cover"];
/** The causes of sight that say no more than the light does. */
const IN_THE_DARK = ["unlit", "nightVision"];

/**
 * Whether a modifier is none of the three that dialogs have fields for: an add-on's, or a kind of the ruleset's own.
 * @param {{kind: string}} modifier
 */
export const isOfAnotherKind = modifier => !COMMON_KINDS.includes(modifier.kind);

/** @param {string} text */
export const capitalised = text => text[0].toUpperCase() + text.slice(1);

/**
 * What a modifier is called in a dialog's list.
 * @param {{kind: string}} modifier
 */
export const titleOf = ({ kind }) =>
	textIfAny(`addOn.${kind}.title`) ?? textIfAny(`modifier.${kind}`) ?? capitalised(conditionName(kind) ?? kind);

/**
 * What it is called in a label, or on a cell.
 * @param {{kind: string, reason?: Reason}} modifier
 */
const shortNameOf = ({ kind, reason }) =>
	conditionName(kind, reason) ?? textIfAny(`label.kind.${kind}`) ?? titleOf({ kind });

/** @param {TargetResult} target */
const hasNoLineOfSight = target => target.sight?.why === "wall";

/**
 * What a modifier or a part adds, such as "−1" or "halved".
 * @param {Amount} amount
 */
export function amountText(amount) {
	if (!amount.effect) return signed(amount.value);
	const effect = t(`effect.${amount.effect}`);
	return changesDice(amount) && amount.value ? `${signed(amount.value)}, ${effect}` : effect;
}

/**
 * A name with its amount, such as "dim (−1)"; or the name alone where it costs nothing.
 * @param {string} name
 * @param {Modifier} modifier
 */
const withAmount = (name, modifier) => (counts(modifier) ? `${name} (${amountText(modifier)})` : name);

/** @param {Lamp} lamp */
const lampName = lamp => t(lamp.name ? `lamp.${lamp.kind}` : "lamp.unnamed", { name: lamp.name });

/** @param {RuleWarning} warning */
export const warningText = warning =>
	textIfAny(`warning.${warning.needed ? "tooFewNumbers" : warning.code}`, warning) ?? warning.message;

/**
 * What to call a target. A player is not shown a name that Foundry keeps from them.
 * @param {AttackRow} row
 * @param {AttackRow[]} rows all of the attack's
 * @param {boolean} [forEveryone] for a chat card
 */
export function targetName(row, rows, forEveryone = false) {
	const nameOf = (/** @type {AttackRow} */ one) =>
		((!forEveryone && one.token?.isOwner) || one.result?.nameIsPublic) && one.token?.name;
	const [name, number] = [nameOf(row), rows.indexOf(row) + 1];
	if (name) return rows.some(other => other !== row && nameOf(other) === name) ? `${name} ${number}` : name;
	return rows.length > 1 ? t("target.numbered", { number }) : t("target.only");
}

/** What to say about one target of an answer. */
export class TargetWords {
	#target;
	#rulesetKey;
	#shot;

	/**
	 * @param {Answer} answer
	 * @param {TargetResult} target
	 * @param {Shot} [shot] what has become of it, where the user may have left causes out
	 */
	constructor(answer, target, shot) {
		this.#shot = shot;
		this.#target = target;
		this.#rulesetKey = `ruleset.${answer.extends ?? "house"}`;
	}

	get distance() {
		const { from, upTo } = modifierOf(this.#target, "range")?.reason ?? {};
		const { distance, units } = this.#target;
		return distance === null ? "" : `${number(distance, [from, upTo])} ${units}`.trim();
	}

	get band() {
		const band = this.#target.band ?? "";
		const increments = /^increment(\d+)$/.exec(band);
		if (increments) return t("band.increments", { count: increments[1] });
		return this.#title("range") ?? textIfAny(`band.${band}`) ?? band;
	}

	/** The light on the target; blank where the user may not know it, or where it plays no part. */
	get light() {
		const { light } = this.#target;
		return !light || this.#isHiddenInAnyLight ? "" : (this.#title("light") ?? t(`light.${light.level}`));
	}

	/** Whether something else than the dark hides the target, so that it counts as dark. */
	get #isHiddenInAnyLight() {
		const { sight, light } = this.#target;
		if (!sight || sight.seen || hasNoLineOfSight(this.#target) || IN_THE_DARK.includes(sight.why)) return false;
		const hasItsOwnModifier = modifierOf(this.#target, sight.why); // as smoke has in some rule books
		return light?.source !== "darkness" && !hasItsOwnModifier && !modifierOf(this.#target, "light")?.reason.smoke;
	}

	/**
	 * Whether the target is seen, and why.
	 * Where a game has its own levels of sight, those say it, unless night vision has made a difference.
	 */
	get sight() {
		const { sight } = this.#target;
		if (!sight) return "";
		const { nightVision } = modifierOf(this.#target, "light")?.reason ?? {};
		if (IN_THE_DARK.includes(sight.why) && this.#title("light") && !nightVision) return "";
		return textIfAny(`sight.${sight.why}`) ?? sight.why;
	}

	/** What has to stand out in red; blank if all is well. */
	get alarm() {
		const alarms = [
			hasNoLineOfSight(this.#target) && t("panel.noLineOfSight"),
			!this.#target.possible && t("panel.impossible"),
		];
		return alarms.filter(Boolean).join(" ");
	}

	/** All reasons, such as "31 m, long (−2); dim (−1), lit by Ann's light". */
	get why() {
		const aspects = [this.#aboutRange(), this.#aboutLight(), this.#aboutCover()];
		const parts = aspects.map(phrases => phrases.filter(Boolean).join(", "));
		const { modifiers, rollType, friendInLine, opportunity } = this.#target;
		const isSaidElsewhere = hasNoLineOfSight(this.#target) || this.#isHiddenInAnyLight || this.#saysUnseen;
		const isCauseLeftOut = this.#shot?.parts.some(part => part.isOff && part.overruled?.effect);
		const remarks = [
			rollType === "Normal" && modifiers.some(changesDice) && !isCauseLeftOut && t("reason.cancel"),
			!isSaidElsewhere && this.sight,
			friendInLine && t("reason.friend"),
		];
		return [opportunity && t("reason.opportunity"), ...parts, ...this.otherCauses, ...remarks]
			.filter(Boolean)
			.join("; ");
	}

	/** Whether the ruleset has a modifier of its own for an unseen target. */
	get #saysUnseen() {
		return this.#target.modifiers.some(({ reason }) => reason.targetUnseen);
	}

	/**
	 * The ruleset's own words for the fields of a reason.
	 * @param {"title"|"phrase"} use
	 * @param {[string, unknown][]} fields
	 */
	#ownWords(use, fields) {
		return fields.flatMap(([field, value]) => {
			const key = `${this.#rulesetKey}.${use}.${field}`;
			const values = typeof value === "number" ? { value: number(value), signed: signed(value) } : { value };
			return textIfAny(key, values) ?? textIfAny(`${key}.${value}`) ?? textIfAny(`${key}.any`, values) ?? [];
		});
	}

	/**
	 * The ruleset's own name for a band or level. Of several, the last field's is the most particular.
	 * @param {string} kind
	 */
	#title(kind) {
		return this.#ownWords("title", Object.entries(modifierOf(this.#target, kind)?.reason ?? {})).at(-1);
	}

	/** @param {Modifier} modifier */
	#phrases({ reason }) {
		return this.#ownWords(
			"phrase",
			Object.entries(reason).filter(([, value]) => value)
		);
	}

	#aboutRange() {
		const { band, rollType, modifiers } = this.#target;
		const modifier = modifierOf(this.#target, "range");
		if (!modifier || !band) return [this.distance];
		// Where no modifier names itself as the cause of the roll type, the range is.
		const roll = rollType === "Normal" || modifiers.some(changesDice) ? [] : [t(`rollType.${rollType}`)];
		return [this.distance, withAmount(this.band, modifier), ...roll, ...this.#phrases(modifier)];
	}

	#aboutLight() {
		const modifier = modifierOf(this.#target, "light");
		if (!modifier) return [];
		const { lamp, blocked, level, smoke } = modifier.reason;
		const rated = this.#title("light") ?? t(`light.${level}`);
		if (this.#isHiddenInAnyLight) {
			const name = t("light.countsAs", { actual: this.sight, rated });
			return this.#saysUnseen && !counts(modifier) ? [] : [withAmount(name, modifier), ...this.#phrases(modifier)];
		}
		if (isConcealed(this.#target)) return [withAmount(t("reason.concealed"), modifier), ...this.#phrases(modifier)];
		const name = rated === this.light ? rated : t("light.countsAs", { actual: this.light, rated });
		const parts = [withAmount(name, modifier)];
		if (this.#target.light?.source === "darkness") parts.push(t("reason.darkness"));
		else if (lamp) parts.push(t("reason.lit", { lamp: lampName(lamp) }));
		if (smoke) parts.push(t("reason.smoke"));
		if (blocked) parts.push(t(`blocked.${blocked.by}`, { lamp: lampName(blocked.lamp) }));
		return [...parts, ...this.#phrases(modifier)];
	}

	/** The phrases on cover; none where there is no cover. */
	#aboutCover() {
		const modifier = modifierOf(this.#target, "cover");
		const name = modifier && (this.#title("cover") ?? textIfAny(`cover.${modifier.reason.level}`));
		if (!name) return [];
		const byCreature = modifier.reason.creatures?.length && !this.#title("cover") ? [t("reason.creature")] : [];
		return [withAmount(name, modifier), ...byCreature, ...this.#phrases(modifier)];
	}

	/** In a word or two each, what sets this shot apart from one in plain daylight. The most surprising comes first. */
	get unusual() {
		const { modifiers, sight, light, opportunity, missChance } = this.#target;
		const counting = modifiers.filter(modifier => {
			const part = this.#shot?.parts.find(({ kind }) => kind === modifier.kind);
			return modifier.reason.prevents || counts(part ?? modifier);
		});
		const others = counting.filter(isOfAnotherKind).filter(({ reason }) => !reason.targetUnseen);
		const cover = counting.find(({ kind }) => kind === "cover");
		const isUnseen = sight?.seen === false;
		const isLightSaid =
			light?.level !== "bright" && (counting.some(({ kind }) => kind === "light") || !this.#target.band);
		const names = [
			...others.filter(({ reason }) => reason.prevents).map(shortNameOf),
			opportunity && t("label.opportunity"),
			missChance && t("label.missChance", { missChance }),
			isUnseen && (IN_THE_DARK.includes(sight.why) ? t("label.unseen") : this.sight),
			cover && textIfAny(`cover.${cover.reason.level}`),
			...others.map(shortNameOf),
			!isUnseen && isLightSaid && this.light,
		];
		return [...new Set(names.flatMap(name => (typeof name === "string" && name) || []))];
	}

	/** What is said of each modifier besides range, light and cover. */
	get otherCauses() {
		return this.#target.modifiers.filter(isOfAnotherKind).flatMap(modifier => {
			// A row of movement is in the condition's name already, and is not the weapon's row that rulesets speak of.
			const ownPhrases = this.#phrases({ ...modifier, reason: { ...modifier.reason, row: undefined } });
			const phrases = [...conditionPhrases(modifier), ...ownPhrases];
			if (!modifier.value && !modifier.effect && !phrases.length) return [];
			const fields = Object.entries(modifier.reason);
			const values = Object.fromEntries(fields.map(([key, value]) => [key, number(Number(value))]));
			const name =
				conditionName(modifier.kind, modifier.reason) ??
				this.#title(modifier.kind) ??
				textIfAny(`addOn.${modifier.kind}.reason`, values);
			return [withAmount(name ?? titleOf(modifier), modifier), ...phrases].join(", ");
		});
	}
}

/**
 * A sentence on what counts on every cell of a field; blank if nothing does.
 * @param {FieldOfFire} field
 */
export function whatCountsEverywhere(field) {
	const result = /** @type {TargetResult} */ ({ modifiers: field.everywhere ?? [] });
	const { otherCauses } = new TargetWords({ ...field, targets: [] }, result);
	return otherCauses.length ? t("field.everywhere", { causes: otherCauses.join("; ") }) : "";
}

/**
 * @param {FieldOfFire} field
 * @returns {import("./cell-text.js").CellWords}
 */
export function wordsForCells(field) {
	const modifiers = [...(field.everywhere ?? []), ...(field.somewhere ?? [])];
	return {
		text: textIfAny,
		band(band) {
			const result = /** @type {TargetResult} */ ({ band, modifiers: [{ kind: "range", value: 0, reason: { band } }] });
			return new TargetWords({ ...field, targets: [] }, result).band;
		},
		kind: kind => shortNameOf(modifiers.find(one => one.kind === kind) ?? { kind }),
	};
}
