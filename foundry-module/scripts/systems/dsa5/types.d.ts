type Dsa5RollKind = "ranged" | "melee" | "defence" | "spell";

/** A target's result under the ruleset dsa5, or house rules that extend it. */
interface Dsa5Target extends TargetResult {
	damage: number;
	standardDamage?: number;
	houseRuleDamage?: number;
	vision: number;
	/** The level to choose in the dialog's own list, where that is not `vision`. */
	visionOption?: number;
}

/** An entry that the module puts into the dialog's list of situational modifiers. */
interface Dsa5Entry {
	id: string;
	name: string;
	value: number;
	/** "dmg" counts for the damage, and blank for the roll. */
	type: string;
	selected: boolean;
}

interface Options {
	brightRemoves: string;
	dimRemoves: string;
	veryFarFactor: string;
}

interface Settings {
	untarget: boolean;
}

interface OtherHooks extends Record<`${"render" | "close"}DSA5${"Combat" | "Spell"}Dialog`, WindowHook> {
	postProcessDSARoll(chatOptions: unknown, result: SystemData, rerenderMessage?: unknown): void;
}
