/** The base of the stand-in's documents. */
import { sheetOf } from "./apps.js";
import { Collection, merge, utils } from "./core.js";

export const COLLECTIONS = {
	ChatMessage: "messages",
	Combat: "combats",
	Combatant: "combatants",
	Actor: "actors",
	Scene: "scenes",
	Item: "items",
	ActiveEffect: "effects",
	Token: "tokens",
	Wall: "walls",
	AmbientLight: "lights",
	MeasuredTemplate: "templates",
	Region: "regions",
	RegionBehavior: "behaviors",
	Level: "levels",
	Tile: "tiles",
};

export class Doc {
	static defaults = {};
	static embedded = {};

	constructor(source, parent = null) {
		this._source = merge(merge({ flags: {} }, this.constructor.defaults), source);
		this._source._id ??= utils.randomID();
		this.parent = parent;
		for (const name of Object.keys(this.constructor.embedded)) this.rebuild(name);
		this.prepare();
	}

	get id() {
		return this._source._id;
	}
	get documentName() {
		return this.constructor.name;
	}
	get path() {
		return [...(this.parent?.path ?? []), [this.documentName, this.id]];
	}

	get uuid() {
		return [this.parent?.uuid ?? [], this.documentName, this.id].flat().join(".");
	}
	get sheet() {
		return sheetOf(this);
	}

	getFlag(scope, key) {
		return utils.getProperty(this.flags, `${scope}.${key}`);
	}

	getEmbeddedDocument(name, id) {
		return this[COLLECTIONS[name]].get(id);
	}
	makeEmbedded(name, source) {
		return new this.constructor.embedded[name](source, this);
	}
	rebuild(name) {
		const docs = (this._source[name] ?? []).map(source => this.makeEmbedded(name, source));
		this._source[name] = docs.map(doc => doc._source);
		this[name] = new Collection(docs.map(doc => [doc.id, doc]));
	}

	prepare() {
		for (const [key, value] of Object.entries(this._source)) {
			if (!(key in this.constructor.embedded)) this[key] = structuredClone(value);
		}
	}

	apply(changed) {
		merge(this._source, changed);
		for (const name of Object.keys(this.constructor.embedded)) if (name in changed) this.rebuild(name);
		this.prepare();
	}

	toObject() {
		return structuredClone(this._source);
	}
	/** On this client only, and without a hook. */
	updateSource(changes) {
		this.apply(changes);
		return changes;
	}

	update(data, options) {
		return game.hub.modify({ verb: "update", path: this.path, data, options });
	}
	delete() {
		return game.hub.modify({ verb: "delete", path: this.path });
	}
	add(name, data, options) {
		const path = [...this.path, [name, data._id ?? utils.randomID()]];
		return game.hub.modify({ verb: "create", path, data, options });
	}
}
