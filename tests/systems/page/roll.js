/** A roll of dice and numbers. */
import { escaped } from "/page/core.js";
import { parseFormula } from "./formula.js";
import { renderTemplate } from "./templates.js";
import { DiceTerm, RollTerm } from "./terms.js";
import { getProperty } from "./utils.js";

export class Roll {
	static TOOLTIP_TEMPLATE = null;

	constructor(formula = "", data = {}, options = {}) {
		Object.assign(this, { data, options, _evaluated: false, terms: this.constructor.parse(formula, data) });
		this.resetFormula();
	}

	static get defaultImplementation() {
		return CONFIG.Dice.rolls[0];
	}
	static parse(formula, data) {
		return parseFormula(this.replaceFormulaData(formula, data, { missing: "0" }));
	}
	static replaceFormulaData(formula, data, { missing } = {}) {
		return formula.replace(/@([\w.-]+)/g, (reference, path) =>
			String(getProperty(data, path) ?? missing ?? reference).trim()
		);
	}
	static getFormula(terms) {
		return terms.map(term => term.formula).join("");
	}
	/** Drops an operator that has nothing to work on. */
	static simplifyTerms(terms) {
		const isLoose = (term, place) => place === terms.length - 1 || (place === 0 && term.operator !== "-");
		return terms.filter((term, place) => !(term.operator && isLoose(term, place)));
	}
	static safeEval(expression) {
		return new Function(...Object.getOwnPropertyNames(Math), `return (${expression});`)(
			...Object.getOwnPropertyNames(Math).map(name => Math[name])
		);
	}
	static validate(formula) {
		try {
			return Boolean(new this(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ minimize: true }));
		} catch {
			return false;
		}
	}
	static fromTerms(terms, options) {
		const roll = Object.assign(new this("0", {}, options), { terms });
		roll.resetFormula();
		return roll;
	}
	static fromData({ class: name, formula, options, terms, total, evaluated }) {
		const Kind = CONFIG.Dice.rolls.find(kind => kind.name === name) ?? Roll;
		const state = {
			terms: terms.map(term => RollTerm.fromData(term.toJSON?.() ?? term)),
			_total: total,
			_evaluated: evaluated,
		};
		return Object.assign(new Kind(formula, {}, options), state);
	}

	get formula() {
		return this.constructor.getFormula(this.terms);
	}
	get dice() {
		return this.terms.filter(term => term instanceof DiceTerm);
	}
	get isDeterministic() {
		return this.terms.every(term => term.isDeterministic);
	}
	get result() {
		return this.terms.map(term => term.total).join(" ");
	}
	get total() {
		return this._total;
	}
	resetFormula() {
		return (this._formula = this.formula);
	}

	#evaluate(options) {
		if (this._evaluated) throw new Error("this roll has been evaluated");
		for (const term of this.terms) term.evaluate(options);
		return Object.assign(this, { _evaluated: true, _total: Roll.safeEval(this.result || "0") });
	}
	async evaluate(options) {
		return this.#evaluate(options);
	}
	evaluateSync(options = {}) {
		const { strict = true, minimize, maximize } = options;
		if (strict && !this.isDeterministic && !(minimize || maximize)) throw new Error("dice need `evaluate`");
		return this.#evaluate(options);
	}

	async getTooltip() {
		const parts = this.dice.map(die => die.getTooltipData());
		const template = this.constructor.TOOLTIP_TEMPLATE;
		return template ? renderTemplate(template, { parts }) : '<div class="dice-tooltip"></div>';
	}
	async render() {
		return `<div class="dice-roll"><div class="dice-result">
			<div class="dice-formula">${escaped(this._formula)}</div>${await this.getTooltip()}<h4 class="dice-total">${this.total}</h4>
		</div></div>`;
	}
	async toMessage(data = {}, options = {}) {
		if (!this._evaluated) await this.evaluate();
		return ChatMessage.implementation.create({ content: String(this.total), ...data, rolls: [this] }, options);
	}
	toJSON() {
		const { options, terms, total, _formula: formula, _evaluated: evaluated } = this;
		return { class: this.constructor.name, options, formula, terms, total, evaluated };
	}
}
