// What the module's layers hand to each other.

/** Options of the engine that a GM chooses for the world and for each scene, with the values on offer. */
type OptionChoices = Partial<Record<keyof Options, string[]>>;

/** All that the module knows of one game system; see docs/adding-a-game.md. */
interface Adapter {
	/** The ruleset that applies unless the GM names another. */
	ruleset: string;
	/** The first release of the game system that has all seams of the adapter. */
	oldestRelease?: string;
	/** Whether a world that the GM has set up by hand keeps the generic adapter; see systems/own-setup.js. */
	yieldsToOwnSetup?: boolean;
	/** Its own world settings, with their defaults. */
	settings?: Partial<Settings>;
	/** Those of them that are not rare. Each stands below the common setting that it needs. */
	settingsInFront?: SettingsInFront;
	options?: OptionChoices;
	/** The ruleset that house rules have to extend to reach the system's dialogs; left out where these take any. */
	dialogsNeed?: string;
	/** What the GM has yet to set before attacks get their range, as sentences. */
	stillToSet?(): string[];
	/** The system's own switch for a scene, which counts where the module's is left on Default. */
	isEnabledOn?(scene: Scene): boolean | undefined;
	/** Hooks into the system's dialogs. Called once the game is ready. */
	install?(): void;
	/** Undefined for an item that is no weapon. */
	armament(item: Item, actor: Actor | null): Armament | undefined;
	/** False for an item that has an armament but is not among the weapons at hand: a spell, or one left at home. */
	isWeapon?(item: Item): boolean;
	/** What the target label and the field of fire go by for an actor without a weapon at hand. */
	unarmed?(actor: Actor | null): HeldWeapon;
	/** What the system would add by itself to a shot with this item, for the label. */
	shareOf?(row: AttackRow, item: Item | undefined): SystemShare;
	/** What an actor gives its tokens, such as the `senses` with which a target looks back, or `immunities`. */
	tokenFieldsOf?(actor: Actor): RulesetFields;
	/** By the engine's name of a status, the system's ids for it, where the usual ones mean something else. */
	statusIds?: Record<string, string[]>;
	/** What has made a template or a region; undefined for one that is not the game system's. */
	sourceOfArea?(doc: AreaDocument): AreaSource | undefined;
	/** Adds to a GM's settings form. */
	improveSettings?(form: HTMLElement): unknown;
	/** The system's own settings, as the options of a request that no one weapon stands behind. */
	checkOptions?(): RulesetFields;
	/** What else Check scene should report, in the user's language. */
	findings?(items: Item[]): { message: string; remedy: string }[];
}

interface HeldWeapon {
	/** The item's, where that is known. */
	id?: string;
	/** Left out for no weapon. */
	name?: string;
	/** Called for each request, since ammunition and settings can change while a dialog is open. */
	armament(): Armament;
}

interface Label {
	token: TokenDocument;
	element: HTMLElement;
	/** Shown while the pointer is on the token. */
	tip: HTMLElement;
}

/** Where a token is, as its document has it. */
interface Place {
	x: number;
	y: number;
	elevation: number;
}

/** A shot at a token with one weapon, and its reasons. */
interface Prospect {
	token: TokenDocument;
	weapon: HeldWeapon;
	answer: Answer;
	result: TargetResult;
	shot: Shot;
}

/** What an adapter says about an attack that is about to be rolled. */
interface AttackSetup {
	actor: Actor | null | undefined;
	weapon: HeldWeapon;
	/** The token that the game system names as the attacker. */
	tokenId?: string;
	audience?: "player";
	/** For a window that only shows the shots. Creatures that a player does not see then count for nothing. */
	hasNoDice?: boolean;
	/** By default, the user's targets. */
	against?(from: TokenDocument): TokenDocument[];
	/** For a throw: it is rated to the origin of an area, whatever the targets. */
	landing?: { rollId: string; request(fields: AttackFields): AreaRequest };
	/** No weapon is fired in it. */
	isDefence?: boolean;
	/** What the system adds to a target's shot by itself. */
	shareOf?(row: AttackRow): SystemShare;
	/** For a system that rolls once for all targets: the shot that it rolls. */
	combine?(shots: Shot[]): Shot;
}

/** A measured template or a region, stored or a preview. Its fields depend on Foundry's version. */
interface AreaDocument extends StoredData {
	id: string | null;
	documentName: string;
	parent: Scene | null;
	flags: StoredData;
}

/** What a game system knows of an area beyond its outline. */
interface AreaSource {
	actor?: Actor | null;
	/** The item's name, and then whatever else a list in the settings may know it by. */
	names: string[];
	/** Gives the range within which the best places are sought. */
	armament?: Armament;
	/** Whether it gets there by an attack roll. */
	isThrown?: boolean;
	/** Whether it does something to those inside, though it is smoke or darkness. */
	affectsCreatures?: boolean;
	/** Whether cover that does not stop it is of no use against it, and so is not shown. */
	ignoresCover?: boolean;
	/** The same object for the templates of one casting, whose targets add up. */
	casting?: object;
	/** Returns the area as the item has it, from the one that the outline shows. */
	refine?(area: Area, caster: TokenDocument | undefined): Area;
}

/** An attack that is being rolled. */
interface FiredWeapon {
	actor: Actor | null | undefined;
	itemId?: string;
	tokenId?: string;
}

/** A change to a scene. The kind is "scene" for its own fields, and "all" where whole collections were replaced. */
interface SceneChange {
	scene: Scene;
	kind: DocumentKind | "scene" | "all";
	id?: string;
}

/** A way to one engine that carries JSON texts in order: a websocket, or a worker. */
interface EngineChannel {
	/** It may throw a Problem for a text that it does not take. */
	send(text: string): void;
	/** No event follows this. */
	close(): void;
}

interface ChannelEvents {
	/** The engine takes messages from now on. */
	onReady(): void;
	onMessage(text: string): void;
	/** The reason is a state of the status light. "tooBig" means that one message was more than the engine takes. */
	onLost(reason: string): void;
}

/** Starts a channel. It may throw a Problem, whose code is then the reason. */
type OpenChannel = (events: ChannelEvents) => EngineChannel;

/** What a connection does about an engine that has stopped. */
interface Recovery {
	/** The state of the status light. */
	downState: string;
	/** The pause before each new try. The last one repeats. */
	retriesMs: number[];
	/** The pauses begin anew only after the engine has worked for this long. */
	soundAfterMs: number;
}

/** The TOML of house rules, by their names. */
type RulesTexts = Map<string, string>;

interface HouseRulesEntry {
	name: string;
	text: string;
}

/** One file of the scene log in the browser. */
interface LogFile {
	/** The time in milliseconds, which is also its key. */
	begun: number;
	pieces: number;
	bytes: number;
}

/** A GM's tab, as it announces itself. */
interface Host {
	tab: string;
	user: string;
	state: string;
	/** The engine that `state` is of. */
	engine: "server" | "builtIn";
	/** 2 with a server that answers; 1 with the house rules of a server that has gone; otherwise 0. */
	rank: number;
	/** Why the server does not answer this tab, where it is meant to. */
	serverFault?: string;
	since: number;
	/** The ids of the scenes that the engine refused. */
	refused: string[];
	/** The engine's rulesets, once it has listed them. */
	rulesets?: Replies["rulesets"]["rulesets"];
}

/** How a GM's tab answers a user's request. */
type Serve = (message: EngineRequest, user: User) => Promise<object>;

/** A reply; or the code of a Problem, with what the engine said. */
interface RelayOutcome {
	reply?: object;
	code?: string;
	detail?: string;
	keys?: RefusalKeys;
}

/** What a GM's self-test asks of a player's browser. */
type PlayerCheck = "echo" | "mask";

/** What browsers send each other over Foundry's socket. */
type RelayMessage =
	| { type: "who" }
	| { type: "seamMoved"; seam: string }
	| { type: "selfTest"; id: string; check: PlayerCheck }
	| { type: "selfTestReply"; id: string; reply: object }
	| ({ type: "here" } & Host)
	| { type: "gone" | "silent"; tab: string }
	| { type: "ask"; tab: string; id: string; message: EngineRequest }
	| ({ type: "answer"; id: string } & RelayOutcome);
