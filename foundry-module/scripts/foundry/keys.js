/**
 * A key as a user would name it, such as "Shift+K".
 * @param {string} key its code
 * @param {string[]} [modifiers]
 */
export const keyText = (key, modifiers = []) => [...modifiers, key.replace("Key", "").replace("Digit", "")].join("+");
