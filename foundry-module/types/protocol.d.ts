// The messages of docs/protocol.md, as far as the module sends or reads them.

type LightLevel = "bright" | "dim" | "dark";
type CoverLevel = "none" | "partial" | "half" | "three-quarters" | "total";
type RollType = "Normal" | "Advantage" | "Disadvantage";
type ValueEffect = "halve" | "criticalOnly" | "criticalHit";
type DiceEffect = "advantage" | "disadvantage";
type DocumentKind = "token" | "wall" | "light" | "region" | "level" | "tile" | "template";

/** Fields whose names each ruleset chooses for itself. */
type RulesetFields = Record<string, unknown>;

/** What a game system tells the engine about an attack. */
interface Armament {
	weapon?: RulesetFields;
	actor?: RulesetFields;
	options?: RulesetFields;
}

interface AttackFields extends Armament {
	ruleset?: string;
	audience?: "gm" | "player";
	purpose?: "label" | "selfTest";
	/** An adapter gives all that it knows, whichever ruleset is chosen. */
	ignoreUnread?: boolean;
	/** For a log's reader; the engine reads neither. */
	rollId?: string;
	weaponName?: string;
}

/** What a player knows: the tokens that Foundry draws for them; or else tokens through whose eyes they look. */
interface PlayersView {
	drawn?: string[] | "all";
	witnesses?: string[];
}

interface MeasureFields extends AttackFields {
	forRoll?: boolean;
}

interface MeasureRequest extends MeasureFields, PlayersView {
	type: "measure";
	scene: string;
	/** Each is an id; or a token's fields, for a token that is moved or is not on the scene. */
	from: string | DocumentReport;
	to: (string | DocumentReport)[];
}

interface FieldFields extends AttackFields {
	radius?: number;
	/** With a target, the cells are places to stand. */
	against?: string;
	stopAtWalls?: boolean;
}

interface FieldRequest extends FieldFields, PlayersView {
	type: "field";
	scene: string;
	from: string;
	resumeAt?: number;
}

interface Outcome {
	band: string | null;
	total: number;
	possible: boolean;
	rollType: RollType;
	light: LightLevel;
	cover: CoverLevel;
	seen: boolean;
	effects?: ValueEffect[];
	targetNumber?: number;
	higherIsWorse?: boolean;
	/** In percent. */
	missChance?: number;
	/** Why it is not seen, where the dark is not the cause. */
	why?: string;
	/** The kinds of the modifiers that count, or of those that forbid the attack; also `smoke` and `minimum`. */
	causes?: string[];
}

interface RatedCells<Rating> extends Omit<Answer, "targets"> {
	/** A cell's centre, and the index of its outcome. */
	cells: [number, number, number][];
	outcomes: Rating[];
}

interface FieldOfFire extends RatedCells<Outcome> {
	/** The modifiers besides range, light and cover that every cell has, and those that only some have. */
	everywhere?: Modifier[];
	somewhere?: Modifier[];
}

interface ExposureFields extends AttackFields {
	radius?: number;
	by?: string[];
	/** The places of the token's centre. */
	path?: [number, number][];
	against?: string;
}

interface ExposureRequest extends ExposureFields, PlayersView {
	type: "exposure";
	scene: string;
	from?: string;
	resumeAt?: number;
}

interface CellExposure {
	seenBy: string[];
	cover: CoverLevel;
	light: LightLevel;
	inReachOf: string[];
	canHide: boolean;
	perception?: number;
}

interface Exposure extends RatedCells<CellExposure> {
	watchers: { token: string; nameIsPublic: boolean }[];
	coverCountsFrom: CoverLevel;
	provokes: { token: string; x: number; y: number }[];
	atEnd?: CellExposure;
	/** A cell's centre, and the length of the way there. */
	places?: [number, number, number][];
}

/** Places are in pixels, lengths in scene units, and angles in degrees. */
interface Area {
	shape: "sphere" | "cylinder" | "cone" | "line" | "cube" | "emanation";
	size: number;
	x?: number;
	y?: number;
	elevation?: number;
	direction?: number;
	toward?: string;
	height?: number;
	angle?: number;
	flat?: boolean;
	width?: number;
	spreads?: boolean;
	/** The id of its template, whose smoke does not hinder the throw. */
	template?: string;
}

interface AreaFields extends AttackFields {
	/** Asks for the best places. The range is by default the weapon's. */
	aim?: { range?: number };
}

interface AreaRequest extends AreaFields, PlayersView {
	type: "area";
	scene: string;
	from?: string;
	area: Area;
}

/** The questions whose answers are the modifiers of a roll. An area's is the throw to its origin. */
type AttackRequest = MeasureRequest | RateRequest | AreaRequest;

interface Caught {
	token: string;
	cover: { level: CoverLevel };
	saveBonus?: number;
	ring?: string;
	side?: "foe" | "friend";
	dead?: boolean;
	hidden?: boolean;
	nameIsPublic?: boolean;
}

interface Spared {
	token: string;
	why: "wall" | "floor" | "cover" | "ethereal";
	nameIsPublic?: boolean;
}

interface Aim {
	x: number;
	y: number;
	direction: number;
	foes: number;
	friends: number;
}

interface AreaAnswer extends Omit<Answer, "targets"> {
	/** The centres of the cells that it fills. */
	cells: [number, number][];
	caught: Caught[];
	spared: Spared[];
	throw?: TargetResult;
	best?: Aim[];
}

interface RateFields extends AttackFields {
	units?: string;
	cell?: number;
	light?: Partial<Omit<LightAtTarget, "level">>;
}

interface RateRequest extends RateFields {
	type: "rate";
	distance: number;
	/** The attacker's. */
	statuses?: string[];
}

interface CheckRequest {
	type: "check";
	scene: string;
	ruleset?: string;
	options?: RulesetFields;
	weapons: { name: string; owner: string; weapon?: RulesetFields }[];
}

interface HeatRequest {
	type: "heat";
	ruleset: string;
	heat: number;
	guts: number;
	weaponHeat: number;
	sinking: number;
	seed?: number;
	endTurn?: boolean;
	incoming?: number;
	suppression?: number;
	walk?: number;
	shutDown?: boolean;
	makesChecks?: boolean;
	components?: string[];
	ammoBoxes?: { name: string; damage?: number; volatile?: boolean }[];
	/** These three are for the log's reader. */
	scene?: string | null;
	from?: string;
	unitName?: string;
}

interface RolledAmount {
	value: number;
	effect?: Modifier["effect"];
	label?: string;
}

interface RolledPart extends RolledAmount {
	kind: string;
	source: "engine" | "system" | "user";
	overruled?: RolledAmount;
}

interface RolledShot {
	token: string | null;
	total: number;
	rollType: RollType;
	overruledRollType?: RollType;
	parts: RolledPart[];
}

/** What went into the dice, for the log. */
interface RollRequest {
	type: "roll";
	rollId: string;
	ruleset?: string;
	scene?: string;
	from?: string;
	weaponName?: string;
	/** Why it went without the engine's modifiers. */
	unanswered?: string;
	shots: RolledShot[];
}

/** A document, reduced to what the engine reads. */
type DocumentReport = Record<string, unknown>;

type DocumentChange = { kind: DocumentKind | "scene" } & ({ doc: DocumentReport } | { delete: string });

type EngineRequest =
	| MeasureRequest
	| FieldRequest
	| ExposureRequest
	| AreaRequest
	| RateRequest
	| CheckRequest
	| HeatRequest
	| RollRequest
	| { type: "scene"; scene: DocumentReport; diagonals: number; foundry: number }
	| ({ type: "change"; scene: string } & DocumentChange)
	| { type: "drop"; scene: string }
	| { type: "convert"; to: string; text: string }
	| { type: "rulesets"; files?: true; starters?: true }
	| { type: "rules"; name: string; text?: string; delete?: true; checkOnly?: true }
	| { type: "note"; text: string; selfTest?: object };

interface Lamp {
	kind: "light" | "token";
	id?: string;
	name?: string;
}

/** A ruleset may add fields of its own to a reason. */
interface Reason extends RulesetFields {
	band?: string | null;
	from?: number;
	upTo?: number;
	level?: LightLevel | CoverLevel;
	lamp?: Lamp;
	smoke?: boolean;
	creatures?: string[];
	/** What cover adds to the target's save, for a spell that has no attack roll. */
	saveBonus?: number;
	blocked?: { by: string; lamp: Lamp };
}

interface Modifier {
	kind: string;
	value: number;
	reason: Reason;
	effect?: ValueEffect | DiceEffect;
	/** An effect that it has only if the user says so. */
	offers?: DiceEffect;
	/** Where house rules change a value that a dialog's own control applies: that value, and what to add to it. */
	standard?: number | string;
	houseRule?: number;
}

interface LightAtTarget {
	darkness: number;
	source: "none" | "dim" | "bright" | "darkness";
	global: "none" | "dim" | "bright";
	level: LightLevel;
}

interface TargetResult {
	token: string | null;
	distance: number | null;
	units: string;
	light: LightAtTarget | null;
	band: string | null;
	possible: boolean;
	rollType: RollType;
	modifiers: Modifier[];
	total: number;
	targetNumber?: number;
	higherIsWorse?: boolean;
	damage?: number;
	missChance?: number;
	nameIsPublic?: boolean;
	sight?: { seen: boolean; why: string };
	friendInLine?: boolean;
	critical?: boolean;
	opportunity?: boolean;
}

interface RuleWarning {
	code: string;
	message: string;
	text: string;
	needed?: number;
}

interface Answer {
	ruleset: string;
	/** The built-in ruleset that it is or extends. */
	extends: string | null;
	targets: TargetResult[];
	warnings: RuleWarning[];
}

interface FindingPlace {
	id?: string;
	name?: string;
	owner?: string;
	text?: string;
	x?: number;
	y?: number;
}

interface Finding {
	code: string;
	message: string;
	remedy: string;
	count: number;
	text: string;
	places: FindingPlace[];
	walls?: string[];
}

interface HeatOutlook {
	heat: number;
	attack: number;
	movement: number;
	risk: Record<string, number>;
	anyEffect: number;
}

interface HeatCheck {
	effect: string;
	threshold: number | "auto";
	roll: number | null;
	bonus: number;
	happens: boolean;
	/** A place in the request's components, or in its ammunition boxes. */
	lost?: number;
}

interface HeatReply extends HeatOutlook {
	forecast: HeatOutlook;
	checks?: HeatCheck[];
	speed?: { walkHexes: number; runHexes: number; atMinimum: boolean };
	external?: { absorbed: number; applied: number; lost: number; suppression: number };
	turn?: { heat: number; suppression: number; injuries: number; shutDown: boolean };
}

/** One side of an origin: a figure by its field, or a name that is shown as it is. */
interface OriginTerm {
	field?: string;
	name?: string;
	value: number | null;
}

/** What became what in a conversion. */
interface Origin {
	/** Given where no source has the figures of `to`. */
	blank?: true;
	from: OriginTerm[];
	to: OriginTerm[];
	alternatives: unknown[];
	codes: string[];
}

interface ConvertedCharacter extends Record<string, unknown> {
	name?: string;
	spellLevels?: Record<string, number | null>;
	unconverted: string[];
}

/** What an error says beside its English message. */
interface RefusalKeys {
	cause?: string;
	field?: string;
	bound?: number;
	/** The key of more particular words than the cause's. */
	case?: string;
	choices?: string[];
	found?: string;
}

interface Replies {
	measure: Answer;
	field: FieldOfFire & { resumeAt?: number };
	/** Only the first part has more than the cells. */
	exposure: RatedCells<CellExposure> & Partial<Exposure> & { resumeAt?: number };
	area: AreaAnswer;
	rate: Answer;
	check: { findings: Finding[] };
	heat: HeatReply;
	/** A server of an earlier release sends no origins. */
	convert: ({ character: ConvertedCharacter } | { characters: ConvertedCharacter[] }) & { origins?: Origin[][] };
	rulesets: {
		rulesets: { name: string; title: string; extends: string | null; actorValues?: string[]; needsNoWeapon?: true }[];
		problems: string[];
		faults?: (RefusalKeys & { file: string })[];
		/** The TOML of the house rules in the server's folder, by name. */
		files?: Record<string, string>;
		/** The TOML of house rules to start from, by name. */
		starters?: Record<string, string>;
	};
	rules: { extends?: string | null };
	scene: object;
	change: object;
	drop: object;
	note: object;
	roll: object;
}

type ReplyTo<Request extends EngineRequest> = Replies[Request["type"]];
