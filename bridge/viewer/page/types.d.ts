// What frames.py, picture.py, areas.py and attacks.py give the page. Places are in the scene's pixels, and paths are SVG's.

type Point = [number, number];
/** Left, top, right and bottom. */
type Box = [number, number, number, number];
/** A region's paths, in the order of painting. Those marked true erase. */
type Layers = [string, boolean][];

interface Ground {
	scene: string;
	name: string;
	ambient: string;
	box: Box;
	cell: number;
	grid: { size: Point; path: string } | null;
}

/** Where a token stands. Lit areas depend on it. */
interface Storey {
	feet: number;
	middle: number;
	level: string;
}

/** What some ground counts as: out of any lamp's reach, and in a lamp's dim light. */
type LightLevels = Record<"unlit" | "dimlyLit", "bright" | "dim" | "dark">;

interface ShownRegion {
	title: string;
	kinds: string[];
	layers: Layers;
	/** Given where it changes the darkness. */
	levels?: LightLevels;
}

interface ShownLamp {
	id: string;
	name: string;
	x: number;
	y: number;
	isOn: boolean;
}

interface FloorPicture {
	levels: LightLevels;
	/** One path for each kind. */
	walls: Record<string, string>;
	lamps: ShownLamp[];
	lights: Partial<Record<"bright" | "dim" | "darkness", string>>[];
	regions: ShownRegion[];
}

/** The name of a floor's picture, and what is to be said of it. */
interface Background {
	image?: string;
	note?: string;
}

interface Floor extends Storey {
	name: string;
	background: Background;
	/** The sandbox asks for it when it is shown. */
	picture?: FloorPicture;
}

interface ShownToken {
	id: string;
	name: string;
	x: number;
	y: number;
	width: number;
	height: number;
	elevation: number;
	feet: number;
	level: string;
	hidden: boolean;
	side: "friend" | "neutral" | "foe";
	/** In words. */
	statuses: string[];
}

/** What is drawn for one target. */
interface Marks extends Storey {
	id: string;
	fire: Point[];
	unseen?: boolean;
	lamp?: Point[];
	blocked?: Point[];
	stopper?: string;
	hider?: string;
	cover?: string;
	creatures?: string[];
	/** Where each ray ends, and whether something stopped it. */
	rays?: [Point, boolean][];
}

/** A token inside an area. A friend is caught too. */
interface Victim {
	fate: "caught" | "friend" | "spared";
	/** Its ring and its save, in words. */
	effect: string;
}

interface ShownAim {
	x: number;
	y: number;
	direction: number;
	label: string;
}

interface ShownArea {
	origin: Point;
	/** Where its axis ends. */
	rim: Point;
	feet: number;
	level: string;
	box: Box;
	outline: string;
	cells: string;
	rings: { label: string; ring: Point[] }[];
	victims: (Victim & { id: string })[];
	/** The walls that spare a token, and those that give one cover. */
	shields: string;
	cover: string;
	isPointed: boolean;
	isThrown: boolean;
	aims: ShownAim[];
}

interface ShownMap {
	ground: Ground;
	tokens: ShownToken[];
	floors: Floor[];
	/** The one to open on. */
	floor: number;
	attacker?: { id: string; x: number; y: number };
	marks: Marks[];
	/** Null where no place to aim it was found. */
	area?: ShownArea | null;
	/** The rings lie around the attacker's centre. */
	bands: { label: string; ring: Point[] }[];
}

type Spotlight = { path: string } | { layers: Layers } | { token: string } | { x: number; y: number; radius: number };

interface ReasonLine {
	kind: string;
	value: string;
	logged?: string;
	reason: string;
	spotlights: Spotlight[];
}

interface TargetAccount {
	name: string;
	distance: string;
	total: string;
	/** Given where the attack's totals are not the logged ones. */
	logged?: string;
	lines: ReasonLine[];
}

interface AreaAccount {
	description: string;
	tally: string;
	summary: string;
	/** Names the friends who are caught. */
	alarm: string;
	victims: (Victim & { name: string; reason: string; spotlights: Spotlight[] })[];
	aims: string[];
}

interface Frame {
	title?: string;
	manner?: string;
	isRefused?: boolean;
	/** Of an area, its throw. */
	targets: TargetAccount[];
	area?: AreaAccount;
	notes: string[];
	/** What went into the dice, for each shot. */
	rolled?: { total: string; text: string }[];
	/** Its dialog was cancelled. */
	wasNotRolled?: true;
	map?: ShownMap;
}

/** A frame in the page's list: an attack of a log, or a scene. */
interface ListedFrame extends Frame {
	/** The place of the first frame of the same roll. */
	roll: number;
	number?: number;
	at?: string;
	changes?: string[];
	/** Its answer is not the logged one, if only in a distance or a miss chance. */
	differs?: true;
	loggedTotals?: string[];
	/** The id of a token to open on. */
	found?: string | null;
}

interface PageData {
	pool: unknown[];
	frames: ListedFrame[];
	notices: string[];
	/** Data URLs, by name. */
	images: Record<string, string>;
}
