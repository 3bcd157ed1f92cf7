/** The helpers of `foundry.utils` that game systems use, beyond those of the stand-in's core. */
import { Collection, escaped } from "/page/core.js";

export { Collection };

export const isPlain = value => value?.constructor === Object;

export function getType(value) {
	if (value === null) return "null";
	if (typeof value !== "object") return typeof value;
	if (isPlain(value) || !value.constructor) return "Object";
	return [Array, Set, Map, Promise, Error, HTMLElement].find(type => value instanceof type)?.name ?? "Unknown";
}

export const mapValues = (object, change) =>
	Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Copies plain objects and arrays. Instances of classes are shared. */
export function deepClone(value) {
	if (Array.isArray(value)) return value.map(deepClone);
	return isPlain(value) ? mapValues(value, deepClone) : value;
}

export const duplicate = value => JSON.parse(JSON.stringify(value));

export function getProperty(object, path) {
	if (!path) return undefined;
	return object?.[path] ?? path.split(".").reduce((inner, key) => inner?.[key], object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
	const keys = path.split(".");
	const last = keys.pop();
	keys.reduce((inner, key) => (inner[key] ??= {}), object)[last] = value;
	return true;
}

export function expandObject(value) {
	if (Array.isArray(value)) return value.map(expandObject);
	if (!isPlain(value)) return value;
	const expanded = {};
	for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expandObject(inner));
	return expanded;
}

export function flattenObject(object, prefix = "") {
	const parts = Object.entries(object).map(([key, value]) =>
		isPlain(value) && !isEmpty(value) ? flattenObject(value, `${prefix}${key}.`) : { [prefix + key]: value }
	);
	return Object.assign({}, ...parts);
}

const hasDottedKeys = object => Object.keys(object).some(key => key.includes("."));

export function mergeObject(original, other = {}, { inplace = true, ...options } = {}) {
	const { insertKeys = true, insertValues = true, overwrite = true, recursive = true, performDeletions } = options;
	const target = inplace ? original : deepClone(original);
	for (const [key, value] of Object.entries(hasDottedKeys(other) ? expandObject(other) : other)) {
		if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
		else if (!(key in target)) {
			if (insertKeys) target[key] = isPlain(value) ? mergeObject({}, value, { performDeletions }) : value;
		} else if (recursive && isPlain(value) && ["Object", "Unknown"].includes(getType(target[key]))) {
			mergeObject(target[key], value, { ...options, insertKeys: insertValues });
		} else if (overwrite) target[key] = value;
	}
	return target;
}

export function isEmpty(value) {
	if (value === undefined || value === null) return true;
	return (isPlain(value) ? Object.keys(value).length : (value.size ?? (Array.isArray(value) ? value.length : 1))) === 0;
}

export const isNewerVersion = (one, other) => String(one).localeCompare(String(other), "en", { numeric: true }) > 0;
export const isSubclass = (type, Base) => type === Base || type?.prototype instanceof Base;
export const invertObject = object => Object.fromEntries(Object.entries(object).map(([key, value]) => [value, key]));
export const escapeHTML = escaped;

export function debounce(action, delay) {
	let timer;
	return (...args) => {
		clearTimeout(timer);
		timer = setTimeout(action, delay, ...args);
	};
}

export function parseHTML(html) {
	const { children } = Object.assign(document.createElement("template"), { innerHTML: html }).content;
	return children.length > 1 ? children : document.adoptNode(children[0]);
}

export function parseUuid(uuid) {
	const parts = uuid?.split(".") ?? [];
	return { uuid, type: parts.at(-2), id: parts.at(-1), documentId: parts[1], embedded: parts.slice(2) };
}

export const getDefiningClass = (type, key) => lineOf(type).find(one => Object.hasOwn(one, key));

/** A class and those that it extends, the most derived first. */
export const lineOf = type => (type?.prototype ? [type, ...lineOf(Object.getPrototypeOf(type))] : []);

/** dnd5e 4 sets it off itself, by copying data that has a deprecated field. */
export function logCompatibilityWarning() {}
