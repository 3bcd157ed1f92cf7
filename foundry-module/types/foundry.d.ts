// The installed types describe Foundry 13. This file configures them, and adds what the module reads in 12 and 14.

/** Data of a game system, which has no published types. */
type SystemData = Record<string, any>;

/** A document's `_source`, whose schema depends on Foundry's version. */
type StoredData = Record<string, any>;

/** A window of either of Foundry's two kinds, or of a game system. In the older kind, `element` is a jQuery object. */
interface AnyApplication extends SystemData {
	element: any;
	setPosition(position: object): unknown;
}

/** A storey of a scene, from Foundry 14 on. */
interface LevelDocument {
	id: string;
	parent: Scene | null;
	_source: StoredData;
}

declare const libWrapper: {
	register(
		module: string,
		path: string,
		wrapper: (wrapped: Function, ...args: any[]) => unknown,
		type: "WRAPPER"
	): void;
};

interface AssumeHookRan {
	ready: never;
}

interface RequiredModules {
	"dps-bridge": true;
}

/** Of an actor and an item, only `type` and `system` are the game system's. */
interface SourceConfig {
	Actor: Record<string, SystemData>;
	Item: Record<string, SystemData>;
}

interface DataConfig {
	Actor: Record<string, any>;
	Item: Record<string, any>;
}

interface SystemConfig {
	Actor: { discriminate: "all" };
	Item: { discriminate: "all" };
}

/** A scene's collection of one kind of document, by the protocol's name for the kind. Levels come with Foundry 14. */
type SceneCollections = Partial<Record<`${DocumentKind}s`, foundry.utils.Collection<object>>>;
