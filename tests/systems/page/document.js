/**
 * The base of the documents that a game system extends. Changes go through the stand-in's hub and fire their hooks.
 * A class's own callbacks around a change, such as `_preCreate` and `_onUpdate`, are not run.
 */
import { Collection, utils } from "/page/core.js";
import { documentAt } from "/page/documents.js";
import { ArrayField, DocumentIdField, ObjectField, StringField, TypeDataField } from "./fields.js";
import { DataModel } from "./models.js";
import { expandObject, getProperty } from "./utils.js";

export const getDocumentClass = name => CONFIG[name]?.documentClass;

export function fromUuidSync(uuid, { relative } = {}) {
	const path = [...(uuid ?? "").matchAll(/(\w+)\.([^.]+)/g)].map(([, name, id]) => [name, id]);
	if (path.at(-1)?.[0] === "Activity") return documentAt(path.slice(0, -1))?.getEmbeddedDocument(...path.at(-1));
	return (path.length && documentAt(uuid.startsWith(".") ? [...relative.path, ...path] : path)) || null;
}

/** Its documents outlast a change of their parent. */
export class EmbeddedCollectionField extends ArrayField {
	constructor(documentName) {
		super(new ObjectField());
		this.documentName = documentName;
	}
	initialize(sources, parent) {
		const collection = parent[this.name];
		for (const doc of collection ?? []) doc._initialize();
		return (
			collection ??
			new Collection(sources.map(source => parent.makeEmbedded(this.name, source)).map(doc => [doc.id, doc]))
		);
	}
}

/** The documents whose fields are being initialised. */
const underway = new WeakSet();

export class Document extends DataModel {
	static metadata = {};

	static defineSchema() {
		return {
			_id: new DocumentIdField(),
			type: new StringField({ required: true, initial: "base" }),
			system: new TypeDataField(this.documentName),
			flags: new ObjectField(),
			_stats: new ObjectField({ initial: () => ({ systemVersion: game.system.version }) }),
		};
	}
	static get implementation() {
		return getDocumentClass(this.documentName);
	}
	static get TYPES() {
		return Object.keys(game.model[this.documentName] ?? {});
	}

	apps = {};

	get documentName() {
		return this.constructor.documentName;
	}
	get id() {
		return this._id;
	}
	get path() {
		return [...(this.parent?.path ?? []), [this.documentName, this.id]];
	}
	get uuid() {
		return this.path.flat().join(".");
	}
	get isEmbedded() {
		return Boolean(this.parent);
	}
	get isOwner() {
		return this.testUserPermission(game.user);
	}
	testUserPermission(user) {
		return user.isGM || Boolean(this.parent?.testUserPermission(user));
	}

	/** A parent that is being made prepares its embedded documents itself. Until the world is loaded, none is prepared. */
	_initialize(options) {
		underway.add(this);
		super._initialize(options);
		underway.delete(this);
		if (game._documentsReady && !underway.has(this.parent)) this.prepareData();
	}
	prepareData() {
		this.system.prepareBaseData?.();
		this.prepareBaseData();
		this.prepareEmbeddedDocuments();
		this.system.prepareDerivedData?.();
		this.prepareDerivedData();
	}
	prepareBaseData() {}
	prepareEmbeddedDocuments() {
		for (const field of this.schema) {
			if (field instanceof EmbeddedCollectionField) for (const doc of this[field.name]) doc.prepareData();
		}
	}
	prepareDerivedData() {}

	makeEmbedded(collection, source) {
		source._id ??= utils.randomID();
		return new (getDocumentClass(this.schema.get(collection).documentName))(source, { parent: this });
	}
	apply(changes) {
		this.updateSource(changes);
	}
	onEmbeddedChange() {
		if (this.parent instanceof Document) this.parent.onEmbeddedChange();
		else this.reset();
	}

	async _modify(verb, path, data, options) {
		if (!this.isOwner) throw new Error(`${game.user.name} lacks permission to change ${this.uuid}`);
		return game.hub.modify({ verb, path, data: expandObject(data), options });
	}
	update(changes, options) {
		return this._modify("update", this.path, changes, options);
	}
	add(name, source) {
		return this._modify("create", [...this.path, [name, source._id ?? utils.randomID()]], source);
	}
	getEmbeddedDocument(name, id) {
		return documentAt([...this.path, [name, id]]);
	}
	createEmbeddedDocuments(name, sources) {
		return Promise.all(sources.map(source => this.add(name, source)));
	}
	updateEmbeddedDocuments(name, changes) {
		return Promise.all(changes.map(change => this.getEmbeddedDocument(name, change._id).update(change)));
	}

	getFlag(scope, key) {
		return getProperty(this.flags[scope], key);
	}
	setFlag(scope, key, value) {
		return this.update({ [`flags.${scope}.${key}`]: value });
	}
}
