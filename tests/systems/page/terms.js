/** The terms of a roll's formula. */

export class RollTerm {
	static FLAVOR_REGEXP = /\[([^\]]+)\]/g;
	static SERIALIZE_ATTRIBUTES = [];

	constructor({ options = {} } = {}) {
		this.options = options;
		this._evaluated = false;
	}
	static fromData({ class: name, evaluated, ...data }) {
		const Term = name in TERMS ? TERMS[name] : CONFIG.Dice.terms.d;
		return Object.assign(new Term(data), { _evaluated: evaluated });
	}

	get flavor() {
		return this.options.flavor ?? "";
	}
	get formula() {
		return this.expression + (this.flavor && `[${this.flavor}]`);
	}
	get isDeterministic() {
		return true;
	}
	evaluate() {
		this._evaluated = true;
		return this;
	}
	toJSON() {
		const own = Object.fromEntries(this.constructor.SERIALIZE_ATTRIBUTES.map(name => [name, this[name]]));
		return { class: this.constructor.name, options: this.options, evaluated: this._evaluated, ...own };
	}
}

export class NumericTerm extends RollTerm {
	static SERIALIZE_ATTRIBUTES = ["number"];
	constructor({ number, options }) {
		super({ options });
		this.number = Number(number);
	}
	get expression() {
		return String(this.number);
	}
	get total() {
		return this.number;
	}
}

export class OperatorTerm extends RollTerm {
	static SERIALIZE_ATTRIBUTES = ["operator"];
	constructor({ operator, options }) {
		super({ options });
		this.operator = this.total = operator;
	}
	get expression() {
		return ` ${this.operator} `;
	}
}

export class DiceTerm extends RollTerm {
	static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results"];
	static MODIFIERS = {};

	constructor({ number = 1, faces = 6, modifiers = [], results = [], options } = {}) {
		super({ options });
		Object.assign(this, { _number: number, _faces: faces, modifiers, results, _evaluated: results.length > 0 });
	}
	get number() {
		return this._number;
	}
	set number(number) {
		this._number = number;
	}
	get faces() {
		return this._faces;
	}
	get denomination() {
		return `d${this.faces}`;
	}
	get expression() {
		return `${this.number}d${this.faces}${this.modifiers.join("")}`;
	}
	get isDeterministic() {
		return false;
	}
	get values() {
		return this.results.filter(({ active }) => active).map(({ result }) => result);
	}
	get total() {
		return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
	}

	/** Each modifier is applied at once, though a game system's own may be declared async. */
	evaluate({ minimize, maximize } = {}) {
		while (this.results.length < this.number) {
			const result = minimize ? 1 : maximize ? this.faces : Math.ceil((1 - CONFIG.Dice.randomUniform()) * this.faces);
			this.results.push({ result, active: true });
		}
		for (const modifier of this.modifiers) {
			const method = this.constructor.MODIFIERS[/^[a-z]+/i.exec(modifier)[0].toLowerCase()];
			if (!method) throw new Error(`the stand-in has no dice modifier ${modifier}`);
			this[method](modifier);
		}
		return super.evaluate();
	}

	getTooltipData() {
		const rolls = this.results.map(({ result, active }) => ({ result, classes: active ? "die" : "die discarded" }));
		return { formula: this.expression, total: this.total, faces: this.faces, flavor: this.flavor, rolls };
	}

	alter(times, plus = 0) {
		this.number = this.number * times + plus;
		return this;
	}
}

export class Die extends DiceTerm {
	static MODIFIERS = { k: "keep", kh: "keep", kl: "keep" };

	keep(modifier) {
		const [, lowest, count] = /k(l?)h?(\d*)/i.exec(modifier);
		const ranked = this.results.toSorted((one, other) => (other.result - one.result) * (lowest ? -1 : 1));
		for (const result of ranked.slice(Number(count || 1))) Object.assign(result, { active: false, discarded: true });
	}
}

/** Game systems test for these, and no formula here has one. */
class OtherTerm extends RollTerm {}
export { OtherTerm as FunctionTerm, OtherTerm as ParentheticalTerm, OtherTerm as PoolTerm, OtherTerm as StringTerm };

const TERMS = { NumericTerm, OperatorTerm };
