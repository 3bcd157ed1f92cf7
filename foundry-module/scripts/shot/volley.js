/** The shots of one attack, and all that the user has overruled in them. A dialog keeps no state beside this. */
import { partOf, repeats, shotOf } from "./shot.js";

/**
 * Overrules, and by kind the leaning that each part had when it was left out.
 * @typedef {Overrules & {leanings: Map<string, number>}} NotedOverrules
 */

/** @returns {NotedOverrules} */
const noOverrules = () => ({ parts: new Map(), leanings: new Map() });

/**
 * 1 for a part that helps the roll's number or dice, -1 for one that lowers them, and 0 for any other.
 * @param {Part|undefined} part
 */
function leaningOf(part) {
	if (part?.effect === "advantage") return 1;
	return part?.effect === "disadvantage" ? -1 : Math.sign(part?.value ?? 0);
}

/** @param {string} kind */
const isOfTheTarget = kind =>
	["target", "concealed", "intoMelee", "flanking", "packTactics"].some(start => kind.startsWith(start));

/**
 * Note an overrule; or take it back, where it is none or only repeats what the shot has anyway.
 * @param {NotedOverrules} overrules
 * @param {string} kind
 * @param {Overrule|undefined} overrule
 * @param {Shot} untouched the shot without any overrule
 */
function note({ parts, leanings }, kind, overrule, untouched) {
	if (!overrule || repeats(overrule, partOf(untouched, kind))) parts.delete(kind);
	else parts.set(kind, overrule);
	leanings.set(kind, overrule === "off" ? leaningOf(partOf(untouched, kind)) : 0);
}

/**
 * The overrules that hold for a shot. To leave out a penalty says nothing of a bonus from the same cause.
 * @param {NotedOverrules} overrules
 * @param {Shot} untouched the shot without any overrule
 */
const holdingFor = ({ parts, leanings }, untouched) =>
	[...parts].filter(([kind]) => (leanings.get(kind) ?? 0) * leaningOf(partOf(untouched, kind)) >= 0);

/**
 * @param {AttackRow & {share: SystemShare}} row
 * @param {Overrules} [overrules]
 */
const shotAt = ({ result, isRated, share }, overrules) => shotOf(isRated ? result : undefined, share, overrules);

export class Volley {
	/**
	 * In the order in which the targets were chosen. There is always one, which may be blank.
	 * @type {ShotRow[]}
	 */
	rows = [];
	/**
	 * By target. They outlast a target that is dropped and chosen again.
	 * @type {Map<string|null, NotedOverrules>}
	 */
	#forTargets = new Map();
	#forTheRoll = noOverrules();
	#shareOf;
	#combine;
	#onOverrule;

	/**
	 * @param {Pick<AttackSetup, "shareOf"|"combine">} system
	 * @param {() => void} onOverrule called after each change that the user makes
	 */
	constructor({ shareOf = () => ({}), combine = ([first]) => first }, onOverrule) {
		this.#shareOf = shareOf;
		this.#combine = combine;
		this.#onOverrule = onOverrule;
	}

	/** The shot of a system that makes one roll for all targets. */
	get combined() {
		return this.#combine(this.rows.map(row => row.shot));
	}

	/**
	 * Take new targets or results. The system's share is read now, so that no later change of it is rolled unseen.
	 * Where the only target is swapped, the new one inherits its overrules, as a dialog's fields would stay as they are.
	 * But it keeps its own conditions, whatever was left out of the other's.
	 * @param {AttackRow[]} rows
	 */
	aimAt(rows) {
		const [only, second] = this.rows;
		if (only && !second && !rows.some(({ id }) => id === only.id)) {
			const { parts, leanings, rollType } = this.#overrulesOf(only);
			const inherited = [...parts].filter(([kind, overrule]) => overrule !== "off" || !isOfTheTarget(kind));
			this.#forTargets.set(rows[0].id, { parts: new Map(inherited), leanings, rollType });
			this.#forTargets.delete(only.id);
		}
		this.rows = this.shotsAt(rows);
	}

	/**
	 * The shots that some targets would have, with what the user has overruled for them.
	 * @param {AttackRow[]} rows
	 */
	shotsAt(rows) {
		return rows.map(row => this.#withShot({ ...row, share: this.#shareOf(row) }));
	}

	/**
	 * Overrule a part for some targets.
	 * @param {ShotRow[]} rows
	 * @param {string} kind
	 * @param {Overrule|undefined} overrule undefined takes it back
	 */
	overrule(rows, kind, overrule) {
		for (const row of rows) note(this.#overrulesOf(row), kind, overrule, shotAt(row));
		this.#workOutAgain();
	}

	/**
	 * Overrule a part for the whole roll, whoever its targets are or become.
	 * @param {string} kind
	 * @param {Overrule|undefined} overrule undefined takes it back
	 */
	overruleRoll(kind, overrule) {
		note(this.#forTheRoll, kind, overrule, this.#combine(this.rows.map(row => shotAt(row))));
		this.#workOutAgain();
	}

	/**
	 * @param {ShotRow[]} rows
	 * @param {RollType} rollType
	 */
	overruleRollType(rows, rollType) {
		for (const row of rows) {
			const given = row.shot.overruledRollType ?? row.shot.rollType;
			this.#overrulesOf(row).rollType = rollType === given ? undefined : rollType;
		}
		this.#workOutAgain();
	}

	/**
	 * Take back all that is overruled for a target, and with it what is for the whole roll.
	 * @param {AttackRow} row
	 */
	takeBack({ id }) {
		this.#forTargets.delete(id);
		this.#forTheRoll = noOverrules();
		this.#workOutAgain();
	}

	/** @param {AttackRow} row */
	#overrulesOf({ id }) {
		const overrules = this.#forTargets.get(id) ?? noOverrules();
		this.#forTargets.set(id, overrules);
		return overrules;
	}

	/**
	 * @param {AttackRow & {share: SystemShare}} row
	 * @returns {ShotRow}
	 */
	#withShot(row) {
		const [own, untouched] = [this.#overrulesOf(row), shotAt(row)];
		const parts = new Map([this.#forTheRoll, own].flatMap(noted => holdingFor(noted, untouched)));
		const overrules = { parts, rollType: own.rollType };
		return { ...row, overrules, shot: shotAt(row, overrules) };
	}

	#workOutAgain() {
		this.rows = this.rows.map(row => this.#withShot(row));
		this.#onOverrule();
	}
}
