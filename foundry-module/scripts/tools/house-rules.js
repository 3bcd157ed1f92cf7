/** The window in which a GM pastes or picks house rules. The engine checks them, and the world keeps them. */
import { openWindow } from "../display/window.js";
import { button, make } from "../foundry/dom.js";
import { readFile } from "../foundry/files.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem, refusalText } from "../foundry/problem.js";
import { ID, setting } from "../foundry/settings.js";
import { hostsChanged, request } from "../link/relay.js";
import { storeWorldRules, worldRules } from "../scene/house-rules.js";

const TYPING_PAUSE_MS = 300;
/** The engine's limits. A wrong file, such as a map, is refused before it is read. */
const FILE_BYTES = 2 ** 20;
const MOST_RULES = 100;
const NEW = "";

/**
 * What was typed and not saved, by the entry of the list. It outlasts the window.
 * @type {Map<string, HouseRulesEntry>}
 */
const drafts = new Map();
let lastEntry = /** @type {string|undefined} */ (undefined);

/**
 * @param {HouseRulesEntry} rules
 * @returns {Promise<string|undefined>} why they cannot be saved
 */
async function mistakeIn({ name, text }) {
	if (!text.trim()) return t("rules.noText");
	if (!name) return t("rules.noName");
	if (text.length > FILE_BYTES) return t("rules.tooLarge");
	if (/[\0\uFFFD]/.test(text)) return t("rules.encoding"); // what a browser makes of bytes that it cannot read
	if (worldRules().size >= MOST_RULES && !worldRules().has(name)) return t("rules.tooMany", { most: MOST_RULES });
	return request({ type: "rules", name, text, checkOnly: true }).then(
		() => undefined,
		error => {
			const { code, detail, keys, message } = Problem.from(error);
			return detail && code !== "versions" ? refusalText(detail, keys, code) : t("rules.unchecked", { why: message });
		}
	);
}

class RulesEditor {
	#list = make("select", { onchange: () => this.show(this.#list.value) });
	#name = make("input", { type: "text", maxLength: 128, oninput: () => this.#edited() });
	#text = make("textarea", { rows: 12, spellcheck: false, ariaLabel: "TOML", oninput: () => this.#edited() });
	#picker = make("input", { type: "file", accept: ".toml,.txt", hidden: true, onchange: () => this.#pick() });
	#choose = button(t("rules.file"), () => this.#picker.click());
	#verdict = make("p", { role: "status" });
	#save = button("", () => this.#saveAndUse());
	#delete = button(t("rules.delete"), () => this.#remove());
	#timer = 0;
	/** A late check must not overwrite what the verdict has been told to say since. */
	#checks = new LatestRequest();

	content = [
		make("p", {}, t("rules.hint")),
		make("label", {}, t("rules.list"), this.#list),
		make("label", {}, t("rules.name"), this.#name),
		this.#text,
		this.#verdict,
		make("div", { className: "dps-bridge-buttons" }, this.#choose, this.#save, this.#delete),
		this.#picker,
	];

	get #rules() {
		return { name: this.#name.value.trim(), text: this.#text.value };
	}

	/** @param {string} entry the name of stored rules, or NEW */
	show(entry) {
		const stored = worldRules();
		const options = [...stored.keys()].map(name => make("option", { value: name }, name));
		this.#list.replaceChildren(...options, make("option", { value: NEW }, t("rules.new")));
		this.#list.value = lastEntry = stored.has(entry) ? entry : NEW;
		const { name, text } = drafts.get(lastEntry) ?? { name: lastEntry, text: stored.get(lastEntry) ?? "" };
		[this.#name.value, this.#text.value] = [name, text];
		this.#delete.disabled = lastEntry === NEW;
		this.#labelSave();
		this.check();
	}

	#labelSave() {
		const { name } = this.#rules;
		const replaces = name !== this.#list.value && worldRules().has(name);
		this.#save.textContent = replaces ? t("rules.replace", { name }) : t("rules.save");
	}

	#edited() {
		drafts.set(this.#list.value, this.#rules);
		this.#labelSave();
		clearTimeout(this.#timer);
		this.#timer = window.setTimeout(() => this.check(), TYPING_PAUSE_MS);
	}

	/**
	 * @param {string} text
	 * @param {boolean} [isMistake]
	 */
	#say(text, isMistake = false) {
		clearTimeout(this.#timer);
		this.#checks.abandon();
		Object.assign(this.#verdict, { textContent: text, className: isMistake ? "dps-bridge-impossible" : "" });
	}

	async check() {
		const [rules, isLatest] = [this.#rules, this.#checks.begin()];
		const mistake = await mistakeIn(rules);
		if (!isLatest()) return;
		if (mistake) this.#say(mistake, Boolean(rules.text.trim()));
		else if (worldRules().get(rules.name) !== rules.text) this.#say(t("rules.sound"));
		else this.#say(setting("ruleset").trim() === rules.name ? t("rules.inUse") : t("rules.notInUse"));
	}

	async #pick() {
		const [file] = this.#picker.files ?? [];
		this.#picker.value = ""; // so that the same file can be picked again, once it is corrected
		if (!file) return;
		if (file.size > FILE_BYTES) return this.#say(t("rules.tooLarge"), true);
		const text = await readFile(file).catch(() => undefined);
		if (text === undefined) return this.#say(t("rules.unreadable"), true);
		[this.#name.value, this.#text.value] = [file.name.replace(/(\.toml|\.txt)+$/i, ""), text];
		return this.#edited();
	}

	async #saveAndUse() {
		const [entry, rules] = [this.#list.value, this.#rules];
		const mistake = await mistakeIn(rules);
		if (mistake) return this.#say(t("rules.notSaved", { mistake }), true);
		await storeWorldRules(rules.name, rules.text);
		await game.settings.set(ID, "ruleset", rules.name);
		for (const saved of [entry, rules.name]) drafts.delete(saved);
		return this.show(rules.name);
	}

	/** Delete the rules. Their text stays in the window, so that a slip can be undone. */
	async #remove() {
		const name = this.#list.value;
		drafts.set(NEW, this.#rules);
		drafts.delete(name);
		if (setting("ruleset").trim() === name) await game.settings.set(ID, "ruleset", "");
		await storeWorldRules(name);
		this.show(NEW);
	}
}

export function showHouseRules() {
	const editor = new RulesEditor();
	editor.show(lastEntry ?? setting("ruleset").trim());
	const stopListening = hostsChanged.listen(() => editor.check());
	return openWindow("rules.title", editor.content, stopListening);
}
