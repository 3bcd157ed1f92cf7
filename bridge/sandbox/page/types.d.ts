// The messages of edits.py, area_edits.py and session.py.

interface TokenControls {
	id: string;
	name: string;
	size: number;
	elevation: number;
	/** Given where the token's light is a beam. */
	rotation: number | null;
	hidden: boolean;
	statuses: string[];
	/** Blank where it has none. */
	moved: number | "";
	reach: number | "";
	torch: boolean;
	goggles: boolean;
	friendly: boolean;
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
	choices?: string[];
	default: unknown;
}

interface RulesetForm {
	parts: Record<FormPart, FormField[]>;
	samples: string[];
}

interface SandboxState {
	frame: Frame & { map: ShownMap };
	canUndo: boolean;
	/** Empty on a scene without tokens. */
	attacker: string;
	targets: string[];
	area: AreaControls | null;
	tokens: TokenControls[];
	inTable: string[];
	cellDistance: number;
	units: string;
	darkness: number;
	globalLight: boolean;
	rulesets: { name: string; title: string }[];
	ruleset: string;
	form: RulesetForm | null;
	weaponName: string;
	values: Record<FormPart, RulesetFields>;
}

type Edit = { gesture?: string; isSettled?: boolean } & (
	| { type: "show" | "undo" | "removeArea" }
	| { type: "takeUp"; number: number }
	| { type: "addToken"; x: number; y: number; feet?: number; level?: string }
	| { type: "moveToken"; token: string; x: number; y: number }
	| ({ type: "changeToken"; token: string } & Partial<TokenControls>)
	| { type: "addArea" | "moveArea" | "pullArea"; x: number; y: number }
	| { type: "shapeArea"; shape: string }
	| ({ type: "changeArea" } & Partial<AreaControls>)
	| { type: "removeToken"; token: string }
	| { type: "switchDoor" | "switchLamp"; id: string }
	| { type: "setEnvironment"; darkness?: number; globalLight?: boolean }
	| { type: "aim"; attacker: string; targets: string[] }
	| { type: "chooseRuleset" | "chooseWeapon"; name: string }
	| { type: "setField"; part: FormPart; name: string; value: string | number | boolean }
);

/** An edit that depends on the state is made when its turn comes, so that quick clicks add up. */
type PlannedEdit = Edit | ((state: SandboxState) => Edit | undefined);

type Question =
	| ({ type: "floor" } & Storey)
	| { type: "field"; places: boolean; resumeAt: number }
	| { type: "row"; token: string }
	| { type: "aims" };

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
	field?: FieldOfFire & { resumeAt?: number };
	/** What counts on every cell of that part of the field, in words. */
	everywhere?: string[];
	/** The outline of a cell. */
	cell?: string;
	shots?: TableShot[];
	aims?: ShownAim[];
}

/** Asks one thing after another, and is given up when an edit comes between. */
type Questions = Generator<Question | { type: "pause"; milliseconds: number }, void, SandboxReply>;
