// The hooks that `on` takes: those of the installed types, and these.

/** A window's hook. Foundry 12 hands over a jQuery object, and later versions an element. */
type WindowHook = (app: AnyApplication, html: unknown) => void;

/** Hooks that Foundry 13 or its types lack. An adapter adds its game system's in a types.d.ts of its own. */
interface OtherHooks {
	/** Foundry 12's name for `renderPlayers`. */
	renderPlayerList: WindowHook;
	/** A token's movement was recorded, or its history cleared. */
	recordToken(token: TokenDocument): void;
	moveToken(token: TokenDocument, movement: SystemData): void;
	createLevel(level: LevelDocument): void;
	updateLevel(level: LevelDocument): void;
	deleteLevel(level: LevelDocument): void;
}

type HookName = Hooks.HookName | keyof OtherHooks;

type HookHandler<Name extends HookName> = Name extends keyof OtherHooks
	? OtherHooks[Name]
	: Name extends Hooks.HookName
		? Hooks.Function<Name>
		: never;

/** A handler for several hooks has to suit each of them. */
type HandlerOfAll<Name extends HookName> = (
	Name extends unknown ? (handler: HookHandler<Name>) => void : never
) extends (handler: infer Common) => void
	? Common
	: never;
