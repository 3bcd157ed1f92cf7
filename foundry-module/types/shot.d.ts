// The shot: the one value for a target that is shown, rolled and logged. See docs/development.md.

/** What a part adds to the roll. */
interface Amount {
	value: number;
	effect?: Modifier["effect"];
	/** The game system's own name for it. */
	label?: string;
	/** The entry or option of the system's dialog that stands for it. */
	key?: string;
}

interface Part extends Amount {
	/** No two parts of a shot have the same kind. */
	kind: string;
	source: "engine" | "system" | "user";
	/** The kind of the engine's part that this one adjusts. It counts only as long as that one does. */
	adjusts?: string;
	/** What the system or the user has replaced by it. */
	overruled?: Amount;
	/** The user has left it out. It then adds nothing, and `overruled` says what it would. */
	isOff?: boolean;
	/** What it adds if the user ticks it. Until then it adds nothing. */
	offer?: Amount;
	/** It counts for the damage, and not in the total. */
	isForDamage?: boolean;
	/** It reaches the roll without the module, as cover does that is in an armour class. */
	isAppliedElsewhere?: boolean;
}

interface Shot {
	parts: Part[];
	total: number;
	rollType: RollType;
	/** The roll type that the parts give, where the user has chosen another. */
	overruledRollType?: RollType;
}

/** What a game system adds to a shot by itself. */
interface SystemShare {
	/** One of a kind that the engine has too replaces the engine's. */
	parts?: Part[];
	/** The system's own values, which count for a kind that the shot has no other part of. */
	fallbacks?: Part[];
	/** By kind, the entries of the system's dialog that stand for the engine's parts. */
	entries?: Record<string, Pick<Amount, "key" | "label">>;
}

/** What the user wants in place of a part. "off" leaves it out. */
type Overrule = Amount | "off";

interface Overrules {
	/** By kind. */
	parts: Map<string, Overrule>;
	rollType?: RollType;
}

/** One target of an attack. It has no token for a typed distance or without a target, and no result without an answer. */
interface AttackRow {
	id: string | null;
	token?: TokenDocument;
	result?: TargetResult;
	/** Whether the result is there and is one that this roll can take. */
	isRated?: boolean;
}

/** A target with its shot, and with what that was worked out from. */
interface ShotRow extends AttackRow {
	share: SystemShare;
	overrules: Overrules;
	shot: Shot;
}
