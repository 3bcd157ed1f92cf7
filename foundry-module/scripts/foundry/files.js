/** Files to and from the user's own disk. */

/** Foundry's file helpers. 12 has them as globals, and later versions among their utilities. */
const helpers = () => /** @type {typeof foundry.utils} */ (game.release.generation < 13 ? globalThis : foundry.utils);

/**
 * @param {string} name
 * @param {string} text
 */
export const saveFile = (name, text) => helpers().saveDataToFile(text, "application/octet-stream", name);

/** @param {File} file */
export const readFile = file => helpers().readTextFromFile(file);
