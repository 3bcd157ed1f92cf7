/** Data fields. They give initial values and cast what is stored, and validate nothing. */
import { createFormGroup, createInput } from "./forms.js";
import { deepClone, isPlain, mapValues, mergeObject } from "./utils.js";

export class DataField {
	static get _defaults() {
		return { required: false, nullable: false, initial: undefined, label: "", hint: "" };
	}

	constructor(options = {}, { name, parent } = {}) {
		const defaults = this.constructor._defaults;
		const known = mapValues(defaults, (value, key) => (key in options ? options[key] : value));
		Object.assign(this, known, { options, name, parent });
	}

	get fieldPath() {
		return [this.parent?.fieldPath, this.name].filterJoin(".");
	}

	getInitialValue(data) {
		if (this.initial !== undefined)
			return typeof this.initial === "function" ? this.initial(data) : deepClone(this.initial);
		if (!this.required) return undefined;
		return this.nullable ? null : this._empty();
	}

	/** The value of a required field that has no initial one. */
	_empty() {}

	clean(value, options = {}) {
		if (value === null && this.nullable) return null;
		if (value === null || value === undefined) return this.getInitialValue(options.source);
		return this._cleanType(this._cast(value), options);
	}
	_cast(value) {
		return value;
	}
	_cleanType(value) {
		return value;
	}

	/** Only for fields that have a method for this type of change, as dnd5e's for advantage has. */
	applyChange(value, model, change) {
		return this[`_applyChange${change.type.capitalize()}`](value, change.value, model, change);
	}

	/** Has the models inside a stored value bring their data up to date. */
	migrateSource() {}

	/** The value as a model holds it. */
	initialize(value) {
		return deepClone(value);
	}
	toObject(value) {
		return deepClone(value);
	}
	_getField(path) {
		return path.length ? undefined : this;
	}

	toInput(config = {}) {
		return this._toInput({ name: this.fieldPath, ...config });
	}
	_toInput(config) {
		return createInput(config);
	}
	toFormGroup({ label = this.label, ...group } = {}, config = {}) {
		return createFormGroup({ label, ...group, input: group.input ?? this.toInput(config) });
	}
}

/** A kind of field that differs from another in its default options. */
const withDefaults = (Base, defaults) =>
	class extends Base {
		static get _defaults() {
			return { ...super._defaults, ...defaults };
		}
	};

export class BooleanField extends withDefaults(DataField, { required: true, initial: false }) {
	_cast(value) {
		return typeof value === "string" ? value === "true" : Boolean(value);
	}
}

export class NumberField extends withDefaults(DataField, {
	nullable: true,
	min: undefined,
	max: undefined,
	integer: false,
}) {
	_cast(value) {
		return value === "" && this.nullable ? null : Number(value);
	}
}

export class StringField extends withDefaults(DataField, { blank: true, choices: undefined }) {
	_empty() {
		return "";
	}
	_cast(value) {
		return String(value).trim();
	}
}

export class ObjectField extends withDefaults(DataField, { required: true }) {
	_empty() {
		return {};
	}
}

export class TypedObjectField extends ObjectField {
	constructor(element, options, context) {
		super(options, context);
		this.element = element;
	}
	_cleanType(value, options) {
		return mapValues(value, member => this.element.clean(member, options));
	}
	migrateSource(_source, value) {
		for (const member of Object.values(value)) this.element.migrateSource(value, member);
	}
	initialize(value, model, options) {
		return value && mapValues(value, member => this.element.initialize(member, model, options));
	}
	toObject(value) {
		return value && mapValues(value, member => this.element.toObject(member));
	}
}

export class ArrayField extends withDefaults(DataField, { required: true }) {
	constructor(element, options, context) {
		super(options, context);
		this.element = element;
	}
	_empty() {
		return [];
	}
	_cast(value) {
		return isPlain(value) ? Object.values(value) : value instanceof Set ? [...value] : [value].flat();
	}
	_cleanType(value, options) {
		return value.map(member => this.element.clean(member, options));
	}
	initialize(value, model, options) {
		return value?.map(member => this.element.initialize(member, model, options));
	}
	toObject(value) {
		return value && [...value].map(member => this.element.toObject(member));
	}
}

export class SetField extends ArrayField {
	initialize(value, model, options) {
		return value && new Set(super.initialize(value, model, options));
	}
}

export class SchemaField extends withDefaults(DataField, { required: true }) {
	constructor(fields, options, context) {
		super(options, context);
		this.fields = {};
		this.extendFields(fields);
	}
	extendFields(fields) {
		for (const [name, field] of Object.entries(fields))
			this.fields[name] = Object.assign(field, { name, parent: this });
	}

	keys() {
		return Object.keys(this.fields);
	}
	entries() {
		return Object.entries(this.fields);
	}
	[Symbol.iterator]() {
		return Object.values(this.fields).values();
	}
	has(name) {
		return name in this.fields;
	}
	get(name) {
		return this.fields[name];
	}
	getField(path) {
		const keys = path.split(".");
		return this._getField(game.release.generation < 14 ? keys : keys.reverse());
	}
	/** Foundry 14 takes the keys from the end. */
	_getField(path) {
		return path.length ? this.get(game.release.generation < 14 ? path.shift() : path.pop())?._getField(path) : this;
	}

	getInitialValue(data) {
		const initial = this.initial === undefined && this.required ? {} : super.getInitialValue(data);
		return initial && this.clean(initial);
	}

	/** Works in place, and drops what the schema does not have. */
	_cleanType(value, options = {}) {
		for (const key of Object.keys(value)) if (!this.has(key)) delete value[key];
		for (const [name, field] of this.entries()) {
			if (name in value || !options.partial) value[name] = field.clean(value[name], { source: value, ...options });
		}
		return value;
	}
	_cast(value) {
		return isPlain(value) ? value : (value.toObject?.() ?? {});
	}
	migrateSource(_source, value) {
		for (const [name, field] of this.entries())
			if (value[name] instanceof Object) field.migrateSource(value, value[name]);
	}
	initialize(value, model, options) {
		return value && mapValues(this.fields, (field, name) => field.initialize(value[name], model, options));
	}
	toObject(value) {
		return value && mapValues(this.fields, (field, name) => field.toObject(value[name]));
	}
}

export class EmbeddedDataField extends SchemaField {
	constructor(model, options, context) {
		super(model.defineSchema(), options, context);
		this.model = model;
	}
	migrateSource(_source, value) {
		this.model.migrateDataSafe(value);
	}
	initialize(value, parent, options) {
		return value && new this.model(value, { parent, ...options });
	}
}

/** A document's `system`: the model that the game system gives its type, or else the type's data from `template.json`. */
export class TypeDataField extends ObjectField {
	constructor(documentName) {
		super();
		this.documentName = documentName;
	}
	#modelFor(type) {
		return CONFIG[this.documentName].dataModels[type];
	}
	getInitialValue(source) {
		return this._cleanType({}, { source });
	}
	_cleanType(value, { source: { type } = {} }) {
		const template = game.model[this.documentName]?.[type] ?? {};
		return this.#modelFor(type)?.cleanData(value) ?? mergeObject(template, value, { inplace: false });
	}
	migrateSource({ type }, value) {
		this.#modelFor(type)?.migrateDataSafe(value);
	}
	initialize(value, parent) {
		const Model = this.#modelFor(parent._source.type);
		return Model ? new Model(value, { parent }) : deepClone(value);
	}
	toObject(value) {
		return value.toObject?.(false) ?? deepClone(value);
	}
}

export const DocumentIdField = withDefaults(StringField, { required: true, nullable: true, initial: null });

export class ForeignDocumentField extends DocumentIdField {
	constructor(model, options, context) {
		super(options, context);
		this.model = model;
	}
}

export const DocumentFlagsField = ObjectField;
export const AnyField = DataField;
export const HTMLField = withDefaults(StringField, { required: true });
export const IntegerSortField = withDefaults(NumberField, { required: true, nullable: false, initial: 0 });
export { IntegerSortField as AlphaField, IntegerSortField as AngleField };
export { DocumentIdField as ColorField, DocumentIdField as DocumentUUIDField, DocumentIdField as FilePathField };
