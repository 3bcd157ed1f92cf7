/** From a roll's formula to its terms. */
import { NumericTerm, OperatorTerm } from "./terms.js";

/** Splits at a pattern, but not within brackets. The separators are kept. */
function splitOutside(text, separator) {
	const pieces = [""];
	let depth = 0;
	for (const character of text) {
		depth += "([".includes(character) - ")]".includes(character);
		if (!depth && separator.test(character)) pieces.push(character, "");
		else pieces[pieces.length - 1] += character;
	}
	if (depth) throw new Error(`unbalanced brackets in ${text}`);
	return pieces.map(piece => piece.trim()).filter(Boolean);
}

function operand(text) {
	const [, body, flavor] = /^(.*?)\s*(?:\[([^\]]*)\])?$/s.exec(text);
	const options = flavor ? { flavor } : {};
	if (Number.isNumeric(body)) return new NumericTerm({ number: body, options });
	const [, number, faces, modifiers] = /^(\d*)d(\d+)(\S*)$/i.exec(body) ?? [];
	if (!faces) throw new Error(`the stand-in rolls only dice and numbers, and not ${text}`);
	const die = {
		number: Number(number || 1),
		faces: Number(faces),
		modifiers: modifiers.match(/[a-z]+[^a-z]*/gi) ?? [],
	};
	return new CONFIG.Dice.terms.d({ ...die, options });
}

/** Signs in a row become one, so `1d20 + -2` is `1d20 - 2`. A sign with nothing to its left belongs to its number. */
export function parseFormula(formula) {
	const terms = [];
	let signs = [];
	for (const piece of splitOutside(formula, /[-+*/]/)) {
		if ("+-".includes(piece)) signs.push(piece);
		else if ("*/".includes(piece)) terms.push(new OperatorTerm({ operator: piece }));
		else {
			const operator = signs.filter(sign => sign === "-").length % 2 ? "-" : "+";
			const [term, followsOperand] = [operand(piece), terms.length && !(terms.at(-1) instanceof OperatorTerm)];
			if (!followsOperand && operator === "-" && term instanceof NumericTerm) term.number *= -1;
			else if (followsOperand || operator === "-") terms.push(new OperatorTerm({ operator }));
			terms.push(term);
			signs = [];
		}
	}
	return terms;
}
