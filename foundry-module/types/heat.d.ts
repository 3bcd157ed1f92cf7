// What the add-on for heat stores in a token's flags; see docs/api.md.

/** A component or an ammunition box, as the GM has listed it. */
interface HeatPart {
	id: string;
	kind: "component" | "ammoBox";
	name: string;
	damage?: number;
	volatile?: boolean;
}

/** A weapon whose heat has been added in this turn. One that the bar has fired is not rolled yet. */
interface HeatShot {
	id: string;
	isRolled: boolean;
}

/** One turn of a unit in the combat tracker. */
interface TrackerTurn {
	combat: string;
	round: number;
}

/** What the end of a turn has changed, so that it can be undone. */
interface EndedTurn {
	/** Left out for a turn that a click has ended. */
	tracker?: TrackerTurn;
	sunk: number;
	injuries: number;
	hasShutDown: boolean;
	lost: string[];
	/** These two are as they were before. */
	suppression: number;
	fired: HeatShot[];
}

interface HeatRecord {
	/** How many turns have ended. */
	turns: number;
	/** The number of the turn that a click has asked to end. */
	asked: number;
	/** The tracker's turns that have been ended, in combats that still exist. */
	trackerTurns: TrackerTurn[];
	history: EndedTurn[];
	suppression: number;
	shutDown: boolean;
	injuries: number;
	/** The ids of the parts that are destroyed or used up. */
	lost: string[];
	fired: HeatShot[];
	/** Shots that were fired while earlier turns waited for an engine. Each counts once `turns` has reached its `after`. */
	firedAhead: (HeatShot & { after: number; heat: number })[];
	/** The ids of the weapons that are not chosen. */
	held: string[];
}

interface HeatWeapon {
	id: string;
	name: string;
	heat: number;
	isHeld: boolean;
	isFired: boolean;
}

/** A number that was emptied is stored as null. */
interface HeatFlags extends Partial<Record<"heat" | "guts" | "weaponHeat" | "sinking" | "walk", number | null>> {
	makesChecks?: boolean;
	heatParts?: HeatPart[];
	heatRecord?: Partial<HeatRecord>;
}

interface Settings {
	heat: boolean;
	heatTurns: boolean;
	heatField: string;
	gutsField: string;
	weaponHeatField: string;
	heatScale: number;
}
