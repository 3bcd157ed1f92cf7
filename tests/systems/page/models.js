/** Data models: stored data in `_source`, and a copy that the game system prepares further. */
import { SchemaField } from "./fields.js";
import { deepClone, expandObject, mergeObject } from "./utils.js";

export class DataModel {
	static LOCALIZATION_PREFIXES = [];

	constructor(data = {}, { parent = null, ...options } = {}) {
		Object.defineProperties(this, {
			_source: { value: this._initializeSource(data, options) },
			parent: { value: parent },
		});
		this._configure(options);
		this._initialize(options);
	}

	static get schema() {
		if (!Object.hasOwn(this, "_schema"))
			Object.defineProperty(this, "_schema", { value: new SchemaField(this.defineSchema()) });
		return this._schema;
	}
	get schema() {
		return this.constructor.schema;
	}

	static cleanData(source = {}, options = {}) {
		return this.schema.clean(source, { ...options, source });
	}
	static migrateData(source) {
		this.schema.migrateSource(source, source);
		return source;
	}
	static migrateDataSafe(source) {
		this.migrateData(source);
		return source;
	}
	static *_initializationOrder() {
		yield* this.schema.entries();
	}

	_initializeSource(data) {
		const source = data instanceof DataModel ? data.toObject() : data;
		return this.constructor.cleanData(this.constructor.migrateDataSafe(source));
	}
	_configure() {}
	_initialize() {
		for (const [name, field] of this.constructor._initializationOrder()) {
			const value = field.initialize(this._source[name], this);
			const access = typeof value === "function" ? { get: value, set() {} } : { value, writable: true };
			Object.defineProperty(this, name, { ...access, enumerable: true, configurable: true });
		}
	}

	clone(changes = {}) {
		return new this.constructor(mergeObject(this.toObject(), changes), { parent: this.parent });
	}
	reset() {
		this._initialize();
	}
	updateSource(changes = {}, { dryRun } = {}) {
		if (dryRun) return changes;
		this.constructor.cleanData(mergeObject(this._source, expandObject(changes), { performDeletions: true }));
		this._initialize();
		return changes;
	}
	toObject(source = true) {
		return source ? deepClone(this._source) : this.schema.toObject(this);
	}
	toJSON() {
		return this.toObject();
	}
}

export class TypeDataModel extends DataModel {
	get modelProvider() {
		return game.system;
	}
	prepareBaseData() {}
	prepareDerivedData() {}
}
