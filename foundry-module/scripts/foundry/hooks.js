/** Foundry's hooks, and wrappers for methods that fire none. */
import { ID } from "./settings.js";

/**
 * `Hooks.on`, also for the hooks of other versions and of game systems, which `OtherHooks` lists.
 * @template {HookName} Name
 * @param {Name} name
 * @param {HookHandler<Name>} handler
 */
export function on(name, handler) {
	Hooks.on(/** @type {any} */ (name), handler);
}

/**
 * Register one handler for several hooks.
 * @template {HookName} Name
 * @param {Name[]} names
 * @param {HandlerOfAll<Name>} handler
 */
export function onEach(names, handler) {
	for (const name of names) on(name, /** @type {any} */ (handler));
}

/**
 * The hooks that tell that a document of some kinds was created, updated or deleted.
 * @template {string} Kind
 * @param {Kind[]} kinds
 * @returns {`${"create"|"update"|"delete"}${Kind}`[]}
 */
export const documentHooks = (...kinds) =>
	kinds.flatMap(kind => /** @type {const} */ ([`create${kind}`, `update${kind}`, `delete${kind}`]));

/**
 * Put a function around a method. Where libWrapper is active it does this, so that other modules' wrappers stay.
 * @param {string} path the way to the method from the global scope
 * @param {(original: () => any, args: any[], self: any) => any} wrapper has to call `original`, which passes the arguments on
 */
export function wrap(path, wrapper) {
	if (game.modules.get("lib-wrapper")?.active) {
		/** @type {(this: unknown, wrapped: Function, ...args: unknown[]) => unknown} */
		const around = function (wrapped, ...args) {
			return wrapper(() => wrapped(...args), args, this);
		};
		libWrapper.register(ID, path, around, "WRAPPER");
		return;
	}
	const dot = path.lastIndexOf(".");
	const owner = /** @type {SystemData} */ (foundry.utils.getProperty(globalThis, path.slice(0, dot)));
	const name = path.slice(dot + 1);
	const original = owner[name];
	owner[name] = function (/** @type {any[]} */ ...args) {
		return wrapper(() => original.apply(this, args), args, this);
	};
}
