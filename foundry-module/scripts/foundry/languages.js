/**
 * Words by which the module recognises a world's own texts, such as the name of a feat.
 *
 * A world need not be written in its user's language, and Foundry loads only that one. So these are read from the files of
 * all the module's languages, where they lie under `DPS.recognised`.
 */

/**
 * Returns a file's JSON, or undefined where it cannot be read, so that the other languages still count.
 * @param {URL} url
 */
async function readJson(url) {
	try {
		return await (await fetch(url)).json();
	} catch (error) {
		console.error(`DPS Bridge | ${url}`, error);
		return undefined;
	}
}

/**
 * Returns, for each key of a group, the texts of all languages that do not leave it blank.
 * @param {string} group the key under `DPS.recognised`
 * @param {string} script the address of a script that has the files, such as `en.json`, beside it
 * @returns {Promise<Record<string, string[]|undefined>>}
 */
export async function recognisedWords(group, script) {
	/** @type {{languages: {lang: string}[]}|undefined} */
	const manifest = await readJson(new URL("../../module.json", import.meta.url));
	const languages = new Set(manifest?.languages.map(({ lang }) => lang));
	const files = await Promise.all([...languages].map(lang => readJson(new URL(`${lang}.json`, script))));
	/** @type {Record<string, string[]>} */
	const words = {};
	for (const file of files) {
		for (const [key, text] of Object.entries(file?.DPS.recognised?.[group] ?? {})) {
			if (text) (words[key] ??= []).push(text);
		}
	}
	return words;
}

/**
 * Returns a regular expression that matches whatever one of these does, in any case. Without any, it matches nothing.
 * @param {string[]} [patterns]
 */
export const anyOf = (patterns = []) => new RegExp(patterns.join("|") || "(?!)", "i");
