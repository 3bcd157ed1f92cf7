/** The part of a dialog that says why: the reasons and the total of each shot, notes, and a field for a typed distance. */
import { typedUnits } from "../attack/ask.js";
import { button, make, refill } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { leader } from "../link/relay.js";
import { isOverruled } from "../shot/shot.js";
import { departures, hasTotal, totalText } from "./shot-words.js";
import { TargetWords, targetName, warningText } from "./words.js";

export class Panel {
	#attack;
	#hasDice;
	#list = make("ul");
	#notes = make("div", { className: "dps-bridge-notes" });
	#distanceField;
	/**
	 * By token. Rows are kept, so that their fields keep the focus.
	 * @type {Map<string|null, HTMLElement>}
	 */
	#rows = new Map();

	/**
	 * @param {import("../attack/pending.js").PendingAttack} attack
	 * @param {{hasDice?: boolean}} [use] a dialog's total is what goes into its dice, so it is shown under any ruleset.
	 * A window without dice says by itself that no engine is there
	 */
	constructor(attack, { hasDice = true } = {}) {
		this.#attack = attack;
		this.#hasDice = hasDice;
		const input = make("input", { type: "number", min: 0, step: "any", className: "dps-bridge-distance" });
		input.oninput = () => {
			attack.typedDistance = input.valueAsNumber >= 0 ? input.valueAsNumber : undefined;
			attack.refresh();
		};
		input.onkeydown = event => {
			if (event.key !== "Enter") return;
			event.preventDefault(); // it would submit the window's form
			event.stopPropagation();
			input.blur();
		};
		this.#distanceField = make("label", {}, t("panel.distance"), input, typedUnits());
		this.element = make("section", { className: "dps-bridge-panel" }, this.#list, this.#distanceField, this.#notes);
		this.element.setAttribute("aria-live", "polite");
	}

	/** @param {AttackRow} row */
	#elementOf({ id }) {
		const spans = ["dps-bridge-reasons", "dps-bridge-total", "dps-bridge-fields"];
		const element = this.#rows.get(id) ?? make("li", {}, ...spans.map(className => make("span", { className })));
		this.#rows.set(id, element);
		return element;
	}

	/**
	 * Where an adapter may put fields for one target.
	 * @param {AttackRow} row
	 */
	fieldsOf(row) {
		return /** @type {HTMLElement} */ (this.#elementOf(row).lastElementChild);
	}

	/**
	 * @param {HTMLElement} holder
	 * @param {ShotRow} row
	 */
	#renderTotal(holder, row) {
		const { shot, result, isRated } = row;
		const { answer, weapon } = this.#attack;
		const isShown = isRated && (this.#hasDice || (answer && result && hasTotal({ answer, result, weapon })));
		const total = isShown ? t("shot.total", { total: totalText({ answer, result, shot }) }) : "";
		const sentences = departures(shot).map(sentence => ` ${sentence}`);
		const undo = () => button(t("shot.takeBack"), () => this.#attack.volley.takeBack(row));
		refill(holder, [total, ...sentences], () => [
			make("b", {}, total),
			make("span", {}, ...sentences),
			...(isOverruled(shot) ? [undo()] : []),
		]);
	}

	/** @param {ShotRow} row */
	#renderRow(row) {
		const { answer, rows } = this.#attack;
		const { token, result } = row;
		const element = this.#elementOf(row);
		const words = answer && result && new TargetWords(answer, result, row.shot);
		element.classList.toggle("dps-bridge-impossible", Boolean(words?.alarm));
		element.firstElementChild?.replaceChildren(
			...(token ? [make("b", {}, `${targetName(row, rows)}: `)] : []),
			...(words?.alarm ? [`${words.why}. `, make("strong", {}, words.alarm)] : [words?.why ?? ""])
		);
		this.#renderTotal(/** @type {HTMLElement} */ (element.children[1]), row);
		return element;
	}

	/**
	 * @param {string[]} [notes] the adapter's own, shown after the engine's warnings
	 * @param {ShotRow[]} [shown] by default, the targets that have a result or something overruled
	 */
	render(notes = [], shown = this.#attack.rows.filter(row => row.result || isOverruled(row.shot))) {
		const { answer, problem, needsDistance, rows } = this.#attack;
		const elements = shown.map(row => this.#renderRow(row));
		const present = [...this.#list.children];
		if (present.length !== elements.length || elements.some((element, index) => element !== present[index])) {
			const focused = document.activeElement;
			this.#list.replaceChildren(...elements);
			if (focused instanceof HTMLElement && this.#list.contains(focused)) focused.focus();
		}
		this.#distanceField.hidden = !needsDistance;
		const texts = [
			...(problem && (this.#hasDice || leader())
				? [t(rows[0].isRated ? "panel.kept" : "panel.native", { why: problem.message })]
				: []),
			...(answer?.warnings.map(warningText) ?? []),
			...notes,
		];
		this.#notes.replaceChildren(...texts.map(text => make("p", {}, text)));
	}
}
