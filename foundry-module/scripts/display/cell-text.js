/** What a cell of a field owes its outcome to. The sandbox's page loads this file too, so it imports nothing. */

/**
 * @typedef {object} CellWords
 * @property {(key: string) => string|undefined} text of the language files, if there is one
 * @property {(band: string) => string} band
 * @property {(kind: string) => string} kind of a modifier besides range, light and cover
 */

/**
 * Such as "long, dim, half cover". It names what counts; where nothing does, it describes the cell.
 * @param {Outcome & {lacksRange?: boolean}} outcome
 * @param {string[]} everywhere the kinds that count on every cell, which are named only where no other does
 * @param {CellWords} words
 */
export function cellText({ band, light, cover, seen, possible, causes = [], lacksRange }, everywhere, words) {
	if (band === "out") return words.band(band);
	if (cover === "total") return words.text("cover.total") ?? "";
	const isPlainlyUnseen = !seen && !causes.includes("smoke");
	/** @type {Map<string, string|false|null|undefined>} */
	const usual = new Map([
		["range", band && words.band(band)],
		["light", light !== "bright" && words.text(`light.${light}`)],
		["cover", words.text(`cover.${cover}`)],
		["unseenTarget", isPlainlyUnseen && words.text(light === "dark" ? "light.dark" : "label.unseen")],
	]);
	/** @param {string[]} kinds */
	const namesOf = kinds => kinds.flatMap(kind => (usual.has(kind) ? usual.get(kind) : words.kind(kind)) || []);

	const own = causes.filter(kind => !everywhere.includes(kind));
	const describing = [...(possible ? [] : ["range"]), "light", "cover"];
	const named = [own, causes, describing].map(namesOf).find(names => names.length) ?? [];
	const unseen = everywhere.includes("unseenTarget") ? [] : namesOf(["unseenTarget"]);
	return [...new Set([...(lacksRange ? [words.text("shot.noRange")] : []), ...named, ...unseen])].join(", ");
}
