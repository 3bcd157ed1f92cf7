/** What a cell of a field owes its outcome to. The sandbox's page loads this file too, so it imports nothing. */

/**
 * @typedef {object} CellWords
 * @property {(key: string) => string|undefined} text of the language files, if there is one
 * @property {(band: string) => string} band
 * @property {(kind: string) => string} kind of a modifier besides range, light and cover
 */

/**
 * The names of the causes that depend on the cell's own band, light and cover. One that says nothing is left blank.
 * @param {Outcome} outcome
 * @param {CellWords} words
 * @returns {Record<string, string|false|null|undefined>}
 */
function ownNames({ band, light, cover, why, causes = [] }, { text, band: bandName }) {
	const [hidden, gloom] = [why && text(`sight.${why}`), light !== "bright" && text(`light.${light}`)];
	return {
		range: band && bandName(band),
		light: hidden || gloom || (causes.includes("light") && !causes.includes("smoke") && text("field.poorLight")),
		cover: text(`cover.${cover}`),
		unseenTarget: hidden || gloom || text("label.unseen"),
		...(why === "smoke" && { smoke: hidden }),
	};
}

/**
 * Such as "long, dim, half cover". It names what counts; where nothing does, it describes the cell.
 * @param {Outcome & {lacksRange?: boolean}} outcome
 * @param {CellWords} words
 * @param {string[]} [saidElsewhere] kinds that are named only where no other counts
 */
export function cellText(outcome, words, saidElsewhere = []) {
	const { band, cover, seen, why, possible, causes = [], lacksRange } = outcome;
	if (band === "out") return words.band(band);
	if (cover === "total") return words.text("cover.total") ?? "";
	const names = ownNames(outcome, words);
	/** @param {string[]} kinds */
	const namesOf = kinds => kinds.flatMap(kind => (Object.hasOwn(names, kind) ? names[kind] : words.kind(kind)) || []);

	const own = causes.filter(kind => !saidElsewhere.includes(kind));
	const describing = [...(possible ? [] : ["range"]), "light", "cover"];
	const named = [own, causes, describing].map(namesOf).find(some => some.length) ?? [];
	const isUnseenToSay = possible && !seen && !causes.includes("light") && !causes.includes("unseenTarget");
	const unseen = isUnseenToSay && words.text(why ? `sight.${why}` : "label.unseen");
	return [...new Set([lacksRange && words.text("shot.noRange"), ...named, unseen].filter(Boolean))].join(", ");
}
