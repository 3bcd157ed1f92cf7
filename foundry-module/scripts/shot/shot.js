/** Works out a shot from the engine's result, the game system's share and what the user has overruled. */

/** @type {Record<RollType, Modifier["effect"]>} */
export const DICE_EFFECTS = { Advantage: "advantage", Disadvantage: "disadvantage", Normal: undefined };

/**
 * Whether something is a cause of advantage or disadvantage, which the roll type sums up.
 * @param {Pick<Amount, "effect">} amount
 */
export const changesDice = ({ effect }) => effect === "advantage" || effect === "disadvantage";

/**
 * Whether something changes a roll at all.
 * @param {Amount} amount
 */
export const counts = ({ value, effect }) => Boolean(value || effect);

/**
 * @param {Shot} shot
 * @param {string} kind
 */
export const partOf = (shot, kind) => shot.parts.find(part => part.kind === kind);

/**
 * The effects that neither the total nor the roll type shows.
 * @param {Shot} shot
 */
export const valueEffectsOf = shot =>
	/** @type {ValueEffect[]} */ (shot.parts.flatMap(part => (!changesDice(part) && part.effect) || []));

/** @param {Shot} shot */
export const isOverruled = shot => Boolean(shot.overruledRollType) || shot.parts.some(part => part.source === "user");

/**
 * Whether an overrule only repeats a part.
 * @param {Overrule} overrule
 * @param {Part|undefined} part
 */
export function repeats(overrule, part) {
	if (overrule === "off" || !part) return false;
	if (overrule.key && part.key) return overrule.key === part.key;
	return overrule.value === part.value && (!overrule.effect || overrule.effect === part.effect);
}

/**
 * The engine's modifiers as parts. What house rules add to a value of a dialog's own list is a part of its own.
 * @param {TargetResult} result
 * @param {SystemShare["entries"]} entries
 * @returns {Part[]}
 */
function enginesParts({ modifiers, rollType }, entries = {}) {
	// Where no modifier names itself as the cause of the roll type, the range is.
	const ofTheRange = modifiers.some(changesDice) ? undefined : DICE_EFFECTS[rollType];
	return modifiers.flatMap(modifier => {
		const { kind, value, effect = kind === "range" ? ofTheRange : undefined, houseRule = 0, offers } = modifier;
		/** @type {Part[]} */
		const parts = [{ kind, value: value - houseRule, effect, source: "engine" }];
		if (offers) parts[0].offer = { value, effect: offers };
		if (houseRule) parts.push({ kind: `${kind}HouseRule`, value: houseRule, adjusts: kind, source: "engine" });
		return parts.map(part => ({ ...part, ...entries[part.kind] }));
	});
}

/**
 * @param {Part} part
 * @returns {Amount}
 */
const amountOf = ({ value, effect, label, key }) => ({ value, effect, label, key });

/**
 * A part as the user wants it. A typed number keeps the part's effect, such as a pistol's disadvantage in melee.
 * @param {string} kind
 * @param {Overrule} overrule
 * @param {Part|undefined} part
 * @returns {Part|undefined} undefined where there is nothing to leave out
 */
function asOverruled(kind, overrule, part) {
	if (repeats(overrule, part)) return part;
	const theirs = /** @type {const} */ ({ ...part, kind, source: "user", overruled: part && amountOf(part) });
	if (overrule !== "off") return { ...theirs, label: undefined, key: undefined, ...overrule };
	return part && counts(part) ? { ...theirs, value: 0, effect: undefined, isOff: true } : part;
}

/**
 * Add up some parts. Opposite causes cancel, however many each side has.
 * @param {Part[]} parts
 * @param {RollType} [chosen] the user's roll type
 * @returns {Shot}
 */
export function shotOfParts(parts, chosen) {
	const [up, down] = ["advantage", "disadvantage"].map(cause => parts.some(({ effect }) => effect === cause));
	const given = up === down ? "Normal" : up ? "Advantage" : "Disadvantage";
	const total = parts.reduce((sum, part) => sum + (part.isForDamage ? 0 : part.value), 0);
	return withRollType({ parts, total, rollType: given }, chosen);
}

/**
 * A shot with the roll type that the user has chosen.
 * @param {Shot} shot
 * @param {RollType} [chosen]
 * @returns {Shot}
 */
export const withRollType = (shot, chosen = shot.rollType) =>
	chosen === shot.rollType ? shot : { ...shot, rollType: chosen, overruledRollType: shot.rollType };

/**
 * Work out one target's shot. For each kind of part, the user comes before the system, and the system before the engine.
 * @param {TargetResult|undefined} result
 * @param {SystemShare} [share]
 * @param {Overrules} [overrules]
 * @returns {Shot}
 */
export function shotOf(result, share = {}, overrules = undefined) {
	const parts = new Map((result ? enginesParts(result, share.entries) : []).map(part => [part.kind, part]));
	for (const part of share.parts ?? []) {
		const replaced = parts.get(part.kind);
		const differs = replaced && part.source === "system" && counts(replaced) && replaced.value !== part.value;
		parts.set(part.kind, differs ? { ...part, overruled: amountOf(replaced) } : part);
	}
	for (const part of share.fallbacks ?? []) if (!parts.has(part.kind)) parts.set(part.kind, part);
	for (const [kind, overrule] of overrules?.parts ?? []) {
		const part = asOverruled(kind, overrule, parts.get(kind));
		if (part) parts.set(kind, part);
	}
	const inForce = [...parts.values()].filter(({ adjusts }) => !adjusts || parts.get(adjusts)?.source === "engine");
	return shotOfParts(inForce, overrules?.rollType);
}
