/** What the heat bar gains where turns are automated: weapons to choose, the unit's condition, and its actions. */
import { button, make, refill, tickBox } from "../foundry/dom.js";
import { number, signed, t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { leader } from "../link/relay.js";
import { applyOutsideHeat, restart, undoTurn } from "./events.js";
import { changeRecord, partsOf, recordOf, toggled } from "./record.js";
import { isInEndedTurn, roundOf, waitingTurns } from "./tracker.js";
import { askToEndTurn } from "./turns.js";
import { amount } from "./values.js";
import { fireChosen, heatWeaponsOf, readyWeapons } from "./weapons.js";
import { refusalLine } from "./words.js";

/** @typedef {(action: (token: TokenDocument) => unknown) => Promise<unknown>} Act does something to the bar's unit */

/**
 * The penalties now, and the movement that remains.
 * @param {HeatReply} reply
 */
function presentLines({ attack, movement, speed }) {
	const minimum = speed?.atMinimum ? ` ${t("heat.atMinimum")}` : "";
	const moves = speed ? t("heat.speed", speed) + minimum : t("heat.movement", { movement: signed(movement) });
	return [t("heat.attack", { attack: signed(attack) }), moves];
}

/** @param {TokenDocument} token */
function harmLines(token) {
	const { shutDown, injuries, lost } = recordOf(token);
	const parts = partsOf(token).flatMap(part => (lost.includes(part.id) ? part.name : []));
	return [
		...(shutDown ? [t("heat.shutDown")] : []),
		...(injuries ? [t("heat.injuries", { injuries })] : []),
		...(parts.length ? [t("heat.lost", { parts: parts.join(", ") })] : []),
	];
}

export class TurnPanel {
	#act;
	#weapons = make("div", { className: "dps-bridge-heat-weapons" });
	#condition = make("div", { className: "dps-bridge-heat-condition" });
	#incoming = make("input", { type: "number", min: 0, ariaLabel: t("heat.outside"), placeholder: t("heat.outside") });
	#buttons;
	/** @type {TokenDocument|undefined} */
	#token;

	/** @param {Act} act */
	constructor(act) {
		this.#act = act;
		/** @type {(key: string, action: (token: TokenDocument) => unknown) => HTMLButtonElement} */
		const acting = (key, action) => button(t(`heat.action.${key}`), () => act(action));
		this.#buttons = {
			fire: acting("fire", fireChosen),
			endTurn: acting("endTurn", askToEndTurn),
			restart: acting("restart", restart),
			undo: acting("undo", undoTurn),
			setUp: acting("setUp", async token => (await import("./setup.js")).showSetup(token)),
		};
		const apply = acting("apply", token => this.#applyOutsideHeat(token));
		this.#incoming.onkeydown = event => void (event.key === "Enter" && apply.click());
		// The bar grows upwards. Buttons that come and go are above the others, so that none appears under the pointer.
		const { fire, endTurn, setUp, restart: restartButton, undo } = this.#buttons;
		const rows = [
			[restartButton, undo],
			[fire, endTurn, setUp],
		].map(row => make("div", { className: "dps-bridge-heat-actions" }, ...row));
		this.element = make("div", { className: "dps-bridge-heat-turn" }, this.#weapons, this.#condition, ...rows);
		this.element.append(this.#incoming, apply);
	}

	/** @param {TokenDocument} token */
	async #applyOutsideHeat(token) {
		const incoming = amount(this.#incoming.value);
		if (!incoming) return this.#incoming.focus();
		await applyOutsideHeat(token, incoming);
		this.#incoming.value = "";
		return this.#incoming.blur();
	}

	/** @param {HeatWeapon} weapon */
	#weaponRow({ id, name, heat, isHeld, isFired }) {
		const text = t(isFired ? "heat.firedWeapon" : "heat.weapon", { name, heat: number(heat) });
		const row = tickBox(text, !isHeld, isChosen => {
			row.control?.blur(); // Foundry ignores its keys while a field has the focus
			this.#act(token => changeRecord(token, { held: toggled(recordOf(token).held, id, !isChosen) }));
		});
		row.classList.toggle("dps-bridge-fired", isFired);
		return row;
	}

	/**
	 * What needs no engine.
	 * @param {TokenDocument} token
	 */
	showControls(token) {
		if (token !== this.#token) this.#incoming.value = "";
		this.#token = token;
		const [weapons, { shutDown, history }] = [heatWeaponsOf(token), recordOf(token)];
		refill(this.#weapons, [token.id, JSON.stringify(weapons)], () => weapons.map(weapon => this.#weaponRow(weapon)));
		const { fire, endTurn, restart: restartButton, undo } = this.#buttons;
		fire.hidden = !weapons.length;
		fire.disabled = !readyWeapons(token).length;
		endTurn.hidden = Boolean(roundOf(token));
		endTurn.disabled = waitingTurns(token) > 0;
		restartButton.hidden = !shutDown;
		undo.hidden = !game.user.isGM || !history.length;
	}

	/**
	 * @param {TokenDocument} token
	 * @param {HeatReply|Problem} outcome of asking for the forecast
	 */
	showCondition(token, outcome) {
		const reply = outcome instanceof Problem ? undefined : outcome;
		const refusal = outcome instanceof Problem && leader() ? refusalLine(outcome) : undefined;
		const { shutDown, suppression } = recordOf(token);
		const { heat = 0, anyEffect = 0 } = reply?.forecast ?? {};
		const lines = [
			...(reply && !shutDown ? presentLines(reply) : []),
			...(suppression ? [t("heat.suppression", { suppression: number(suppression) })] : []),
			...(reply ? [t("heat.outlook", { heat: number(heat), risk: number(anyEffect) })] : []),
			...(waitingTurns(token) ? [t(refusal ? "heat.cannotEnd" : "heat.waiting")] : []),
			...(isInEndedTurn(token) ? [t("heat.endedAlready")] : []),
		];
		const harm = [...harmLines(token), ...(refusal ? [refusal] : [])].map(line =>
			make("p", { className: "dps-bridge-heat-harm" }, line)
		);
		this.#condition.replaceChildren(...harm, ...lines.map(line => make("p", {}, line)));
	}
}
