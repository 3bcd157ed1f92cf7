/** Texts and numbers in the user's language. All keys lie under `DPS`. */

/**
 * @param {string} key
 * @param {object} [values] for the text's placeholders
 */
export const t = (key, values = {}) => game.i18n.format(`DPS.${key}`, /** @type {Record<string, string>} */ (values));

/**
 * Like `t`, for a key that may have no text: one that a ruleset, a house rule or a newer engine brings.
 * @param {string} key
 * @param {object} [values]
 */
export const textIfAny = (key, values) => (game.i18n.has(`DPS.${key}`) ? t(key, values) : undefined);

/** The engine's tolerance: numbers nearer than this are equal. */
const EDGE = 1e-9;
/**
 * By their number of decimals. Making one costs far more than using it, and Foundry reloads for another language.
 * @type {Intl.NumberFormat[]}
 */
const formats = [];

/**
 * A number with two decimals at most, or as many as it takes to tell it from each of some limits.
 * @param {number} value
 * @param {(number|undefined)[]} [limits]
 */
export function number(value, limits = []) {
	const others = limits.filter(limit => limit !== undefined).filter(limit => Math.abs(limit - value) > EDGE);
	let decimals = 2;
	while (decimals < 10 && others.some(limit => limit.toFixed(decimals) === value.toFixed(decimals))) decimals += 1;
	return (formats[decimals] ??= new Intl.NumberFormat(game.i18n.lang, { maximumFractionDigits: decimals })).format(
		value
	);
}

/** @param {number} value */
export const signed = value => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");
