// The messages of session.py, controls.py, questions.py and the files of edits.

interface TokenControls {
	id: string;
	name: string;
	side: ShownToken["side"];
	size: number;
	elevation: number;
	/** Given where the token's light is a beam. */
	rotation: number | null;
	hidden: boolean;
	statuses: string[];
	/** Blank where it has none. */
	moved: number | "";
	reach: number | "";
	perception: number | "";
	torch: boolean;
	/** Of its light, also while that is out. */
	bright: number;
	dim: number;
	angle: number;
	goggles: boolean;
	weaponName: string;
	weapon: RulesetFields;
	actor: RulesetFields;
}

type Tool = "lamp" | "wall" | "door" | "cover" | "smoke";

interface ThingId {
	kind: "light" | "wall" | "region" | "template";
	id: string;
}

interface PickedThing extends ThingId {
	title: string;
	/** Each has its value as its default. */
	fields: FormField[];
	grip: Point;
	/** Whether the dot of a lamp or a door lies at its grip. */
	hasDot: boolean;
	ends: Point[];
	line?: string;
}

interface Step {
	right?: number;
	down?: number;
}

interface Suggestion {
	button: string;
	text: string;
	field: string;
}

interface ShownFinding {
	code: string;
	message: string;
	remedy: string;
	/** One without floors is on all. */
	places: { x: number; y: number; floors: Storey[] }[];
}

interface AreaControls {
	shape: string;
	isPointed: boolean;
	/** Null where it starts at the attacker. */
	x: number | null;
	y: number | null;
	size: number;
	direction: number;
	angle: number;
	flat: boolean;
	spreads: boolean;
	/** Null where it has the default; an edit puts that back with a blank. */
	width: number | "" | null;
	height: number | "" | null;
	elevation: number | "" | null;
	name: string;
	isThrown: boolean;
	aimRange: number;
}

type FormPart = "weapon" | "actor" | "options";

interface FormField {
	name: string;
	label: string;
	kind: "flag" | "number" | "text" | "choice";
	/** Each key, and its words. */
	choices?: [string, string][];
	default: unknown;
}

interface RulesetForm {
	parts: Record<FormPart, FormField[]>;
	samples: string[];
}

interface SandboxState {
	frame: Frame & { map: ShownMap };
	hints: string[];
	canUndo: boolean;
	/** Without an ending. */
	fileName: string;
	canSaveScene: boolean;
	canSavePicture: boolean;
	suggestions: Suggestion[];
	/** Empty on a scene without tokens. */
	attacker: string;
	targets: string[];
	area: AreaControls | null;
	tokens: TokenControls[];
	picked: PickedThing | null;
	table: { tokens: string[]; note: string };
	cellDistance: number;
	units: string;
	darkness: number;
	globalLight: boolean;
	threshold: number;
	rulesets: { name: string; title: string }[];
	ruleset: string;
	form: RulesetForm | null;
	options: RulesetFields;
}

type Edit = { gesture?: string; isSettled?: boolean; keepsTable?: boolean; file?: File } & (
	| { type: "show" | "undo" | "removeArea" | "letGo" | "cancel" | "removeWallsOfNoLength" }
	| { type: "takeUp" | "suggested"; number: number }
	| { type: "open" | "usePicture"; scene?: string }
	| ({ type: "addToken"; side: TokenControls["side"]; x: number; y: number } & Storey)
	| ({ type: "stepToken"; token: string } & Step)
	| ({ type: "stepArea" } & Step)
	| { type: "moveToken"; token: string; x: number; y: number; start: Point }
	| ({ type: "changeToken"; token: string } & Partial<TokenControls>)
	| { type: "addArea" | "moveArea" | "pullArea"; x: number; y: number }
	| { type: "shapeArea"; shape: string }
	| ({ type: "changeArea" } & Partial<AreaControls>)
	| { type: "removeToken"; token: string }
	| { type: "build"; tool: Tool; start: Point; end: Point; floor: Storey }
	| { type: "pick"; x: number; y: number; reach: number; floor: Storey }
	| ({ type: "moveThing" | "pullThing"; end?: number; x: number; y: number; floor: Storey } & ThingId)
	| ({ type: "stepThing" } & ThingId & Step)
	| ({ type: "switchThing" | "removeThing" | "changeThing"; picks?: boolean } & ThingId)
	| { type: "setEnvironment"; darkness?: number; globalLight?: boolean; threshold?: number }
	| { type: "aim"; attacker: string; targets: string[] }
	| { type: "chooseRuleset"; name: string }
	| { type: "chooseWeapon"; token: string; name: string }
	| { type: "setField"; part: FormPart; token: string; name: string; value: string | number | boolean }
);

/** An edit that depends on the state is made when its turn comes, so that quick clicks add up. */
type PlannedEdit = Edit | ((state: SandboxState) => Edit | undefined);

type Question =
	| ({ type: "floor" } & Storey)
	| { type: "field"; places: boolean; resumeAt: number }
	| { type: "exposure"; of: "attacker" | "places" | "foes" }
	| { type: "way"; token: string; start: Point }
	| { type: "row"; token: string }
	| { type: "aims" | "findings" };

interface DoorHandle {
	id: string;
	x: number;
	y: number;
	isOpen: boolean;
}

interface TableShot extends Outcome {
	token: string;
	text: string;
}

interface SandboxReply {
	error?: string;
	pool?: { start: number; pieces: unknown[] };
	state?: SandboxState;
	picture?: FloorPicture;
	doors?: DoorHandle[];
	field?: RatedCells<Outcome> & { resumeAt?: number };
	/** What counts on every cell of that part of the field, in words, by its kind. */
	everywhere?: Record<string, string>;
	/** What that part's bands and kinds of modifier are called. */
	bands?: Record<string, string>;
	kinds?: Record<string, string>;
	exposure?: Omit<Exposure, "outcomes"> & RatedCells<CellExposure & { text: string }>;
	/** Their names. */
	watchers?: string;
	grid?: { type: number; size: number };
	/** How far a picture goes, with its unit. */
	extent?: string;
	/** The module's English texts, by their keys. */
	words?: Record<string, string>;
	way?: { lines: string[]; provokes: XY[] };
	shots?: TableShot[];
	aims?: ShownAim[];
	findings?: ShownFinding[];
	/** Those of a file, of which one has to be chosen. */
	scenes?: string[];
}

/** Asks one thing after another, and is given up when an edit comes between. */
type Questions = Generator<Question | { type: "pause"; milliseconds: number }, void, SandboxReply>;
