/** What one user does and sees. After each action the table pauses, so that all its consequences have happened. */
import assert from "node:assert/strict";

/** A page's value as one of Node's, which `deepEqual` can compare. */
export const plain = value => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

export const isShown = element => !element.closest("[hidden]");

/** An element's text, without what is hidden and without the options that a list does not show. */
export function textOf(node) {
	if (node.nodeType === node.TEXT_NODE) return node.data;
	if (node.hidden) return "";
	return [...(node.localName === "select" ? node.selectedOptions : node.childNodes)].map(textOf).join("");
}

export class Seat {
	#table;

	constructor(table, window) {
		this.#table = table;
		this.window = window;
	}

	all(selector, root = this.window.document) {
		return [...root.querySelectorAll(selector)].filter(isShown);
	}

	/** The last element that is shown. There has to be one. */
	find(selector, root) {
		return this.all(selector, root).at(-1) ?? assert.fail(`nothing is shown for ${selector}`);
	}

	texts(selector, root) {
		return this.all(selector, root).map(textOf);
	}

	field(name) {
		return this.find(`.app [name="${name}"]`);
	}

	/** The text of the module's panel in an open dialog. */
	get panel() {
		return textOf(this.find(".dps-bridge-panel"));
	}

	/** That panel's rows, one for each target. */
	get rows() {
		return this.all(".dps-bridge-panel li");
	}

	get labels() {
		return this.texts(".dps-bridge-label");
	}

	get notices() {
		return this.texts("#notifications article");
	}

	get state() {
		return this.find("#dps-bridge-status").dataset.state;
	}

	/** The rolls since this was last read. */
	takeRolls() {
		return plain(this.window.standIn.rolls.splice(0));
	}

	/** Do something with the page's globals. Resolves after the pause, with the result if there is one by then. */
	async run(action) {
		let outcome = {};
		Promise.resolve(action(this.window)).then(
			value => (outcome = { value }),
			error => (outcome = { error })
		);
		await this.#table.pause();
		if (outcome.error) throw outcome.error;
		return outcome.value;
	}

	target(...names) {
		return this.run(({ game, canvas }) => {
			for (const token of [...game.user.targets]) token.setTarget(false);
			for (const name of names) canvas.tokens.get(name).setTarget(true, { releaseOthers: false });
		});
	}

	select(name) {
		return this.run(({ canvas }) => canvas.tokens.get(name).control());
	}

	attack(weapon, how = {}) {
		return this.run(({ game, standIn }) => standIn.attack(game.actors.get("ann").items.getName(weapon), how));
	}

	click(element) {
		return this.run(() => element.click());
	}

	press(action) {
		return this.click(this.find(`.app [data-action="${action}"]`));
	}

	/** Press the dialog's button, and return what was rolled. */
	async roll(action = "roll") {
		await this.press(action);
		return this.takeRolls();
	}

	/** Type into a field, or choose from a list. The field keeps the focus. */
	enter(element, value) {
		return this.run(({ Event }) => {
			element.focus();
			element.value = value;
			assert.equal(element.value, String(value), "the field does not take that");
			for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
		});
	}

	update(collection, name, changes) {
		return this.run(({ canvas }) => canvas.scene[collection].get(name).update(changes));
	}

	updateScene(changes) {
		return this.run(({ canvas }) => canvas.scene.update(changes));
	}

	updateActor(id, changes) {
		return this.run(({ game }) => game.actors.get(id).update(changes));
	}

	setStatuses(id, ...statuses) {
		return this.updateActor(id, { statuses });
	}

	set(key, value, space = "dps-bridge") {
		return this.run(({ game }) => game.settings.set(space, key, value));
	}

	/** The API's first target, or the code of the problem. */
	async ask(given) {
		const asking = ({ game, structuredClone }) =>
			game.modules
				.get("dps-bridge")
				.api.measure(structuredClone({ from: "ann", to: "orc", ...given }))
				.then(
					answer => answer.targets[0],
					error => error.code ?? error.message
				);
		return plain(await this.run(asking));
	}
}
