/** What a test reads of the rolls in a chat message. */

/** The formula, and the sum of all but its dice. */
const ofFormula = ({ formula, total, dice }) => ({
	formula,
	modifier: dice.reduce((rest, die) => rest - die.total, total),
});

const MODES = { 1: "advantage", 0: "normal", "-1": "disadvantage" };

const readers = {
	twodsix: message => message.rolls.map(ofFormula),
	mgt2e: message => message.rolls.map(ofFormula),

	/** `against` decides the colour of the total, and `card` has the armour classes that decide between hit and miss. */
	dnd5e: message =>
		message.rolls.map(roll => ({
			...ofFormula(roll),
			mode: MODES[roll.options.advantageMode],
			against: roll.options.target ?? null,
			card: Object.fromEntries((message.getFlag("dnd5e", "targets") ?? []).map(({ name, ac }) => [name, ac])),
		})),

	/** DSA5 rolls under a `value`, and keeps its result in a flag. Only a hit has `damage`. */
	dsa5({ flags: { data } }) {
		if (!data?.postData) return [];
		const { characteristics, modifiers, damage = null } = data.postData;
		return [{ value: characteristics[0].tar, modifier: modifiers, damage }];
	},
};

export const rollsIn = message => readers[game.system.id](message);
