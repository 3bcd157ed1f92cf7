/** Hooks, collections and helpers, as Foundry's API documents them. */

/** Hooks are never awaited, and a handler that throws does not stop the others. */
export const Hooks = {
	events: {},
	on(name, handler) {
		Hooks.events[name] = [...(Hooks.events[name] ?? []), handler];
		return handler;
	},
	off(name, handler) {
		Hooks.events[name] = Hooks.events[name]?.filter(other => other !== handler);
	},
	once(name, handler) {
		const once = Hooks.on(name, (...args) => {
			Hooks.off(name, once);
			return handler(...args);
		});
	},
	callAll(name, ...args) {
		for (const handler of Hooks.events[name] ?? []) runHandler(handler, args);
	},
	/** Stops at a handler that returns false, and tells whether none did. */
	call: (name, ...args) => (Hooks.events[name] ?? []).every(handler => runHandler(handler, args) !== false),
	onError: (_place, error) => console.error(error),
};

function runHandler(handler, args) {
	try {
		return handler(...args);
	} catch (error) {
		return console.error(error);
	}
}

/** A Map that iterates over its values. */
export class Collection extends Map {
	[Symbol.iterator]() {
		return this.values();
	}
	get contents() {
		return [...this];
	}
	forEach(visit) {
		[...this].forEach(visit);
	}
	reduce(add, start) {
		return [...this].reduce(add, start);
	}
	map(change) {
		return [...this].map(change);
	}
	filter(test) {
		return [...this].filter(test);
	}
	find(test) {
		return [...this].find(test);
	}
	some(test) {
		return [...this].some(test);
	}
	getName(name) {
		return this.find(member => member.name === name);
	}
}

const isPlain = value => value?.constructor === Object;

/** Keys of `changes` may be dotted paths. */
export function merge(target, changes) {
	for (const [path, value] of Object.entries(changes)) {
		const [key, ...rest] = path.split(".");
		const inner = rest.length ? { [rest.join(".")]: value } : value;
		target[key] = isPlain(inner) ? merge(isPlain(target[key]) ? target[key] : {}, inner) : structuredClone(inner);
	}
	return target;
}

export const utils = {
	randomID: () => Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join(""),
	getProperty: (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object),
};

/** Globals in Foundry 12, and in `foundry.utils` from 13 on. */
export const fileHelpers = {
	saveDataToFile(text, type, download) {
		const href = URL.createObjectURL(new Blob([text], { type }));
		Object.assign(document.createElement("a"), { href, download }).click();
	},
	readTextFromFile: file =>
		new Promise((resolve, reject) => {
			const reader = new FileReader();
			Object.assign(reader, { onload: () => resolve(reader.result), onerror: () => reject() }).readAsText(file);
		}),
};

/** From Foundry 14 on, `localize` also fills in values. */
export function i18n(lang, translations) {
	const find = key => utils.getProperty(translations, String(key));
	const localize = key => (typeof find(key) === "string" ? find(key) : key);
	const format = (key, values = {}) => localize(key).replace(/{([^}]+)}/g, (_, name) => values[name]);
	return {
		lang,
		translations,
		localize: (key, values) =>
			values?.constructor === Object && game.release.generation >= 14 ? format(key, values) : localize(key),
		has: key => typeof find(key) === "string",
		format,
	};
}

export const escaped = text => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

/** The module libWrapper. A wrapper gets the next function of the chain, bound to `this`, before the arguments. */
export const libWrapper = {
	registered: [],
	register(module, path, wrapper, type) {
		const [, ownerPath, name] = /(.+)\.(\w+)$/.exec(path);
		const owner = utils.getProperty(globalThis, ownerPath);
		const wrapped = owner[name];
		if (typeof wrapped !== "function") throw new Error(`${path} is no method`);
		libWrapper.registered.push([module, name, type]);
		owner[name] = function (...args) {
			return wrapper.call(this, wrapped.bind(this), ...args);
		};
	},
};
