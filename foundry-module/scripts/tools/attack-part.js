/** The part of the status light's window that rates an attack: the way to play where no dialog is filled. */
import { isAddedByHand } from "../attack/ask.js";
import { PendingAttack } from "../attack/pending.js";
import { armedItems, asWeapon, weaponInHand } from "../attack/weapons.js";
import { Panel } from "../display/panel.js";
import { hasTotal } from "../display/shot-words.js";
import { isOtherCause, showTickBoxes } from "../display/tick-boxes.js";
import { adapter } from "../foundry/adapter.js";
import { notify } from "../foundry/chat.js";
import { button, make, refill } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { actingActor, idOf, selectedTokens } from "../foundry/tokens.js";
import { postAttack } from "./attack-card.js";

/** The shots of one actor, with a weapon to choose and a chat card to post. */
class ActorsAttack {
	#actor;
	#weapons = make("select", { onchange: () => this.#choose() });
	#choice = make("label", {}, t("menu.weapon"), this.#weapons);
	#post = button(t("menu.post"), () => this.#postShots().catch(error => notify(Problem.from(error).message)));
	#panel;

	/** @param {Actor} actor */
	constructor(actor) {
		this.#actor = actor;
		/** @param {AttackRow} row */
		const shareOf = row => adapter.shareOf?.(row, actor.items.get(this.attack.weapon.id ?? "")) ?? {};
		const audience = game.user.isGM ? undefined : "player";
		/** @type {PendingAttack} */
		this.attack = new PendingAttack({ actor, weapon: weaponInHand(actor), shareOf, audience, hasNoDice: true });
		this.#panel = new Panel(this.attack, { hasDice: false });
		this.content = [this.#choice, this.#panel.element, this.#post];
		this.listWeapons();
		this.attack.follow(() => this.#draw());
	}

	/** Offer the weapons that the actor has now, and take the one in hand. */
	listWeapons() {
		const items = armedItems(this.#actor);
		const options = () => items.map(item => make("option", { value: idOf(item) }, item.name));
		refill(
			this.#weapons,
			items.flatMap(item => [item.id, item.name]),
			options
		);
		this.#choice.hidden = !items.length;
		const inHand = weaponInHand(this.#actor);
		this.attack.weapon = inHand.id || !items.length ? inHand : asWeapon(items[0], this.#actor);
		this.#weapons.value = this.attack.weapon.id ?? "";
	}

	#choose() {
		const item = this.#actor.items.get(this.#weapons.value);
		if (!item) return;
		this.attack.weapon = asWeapon(item, this.#actor);
		this.attack.rememberWeapon();
		this.attack.refresh();
	}

	async #postShots() {
		await this.attack.refresh(); // so that the log has the question, also for a second card of the same shot
		if (isAddedByHand()) this.attack.logAsRolled();
		await postAttack(this.attack);
	}

	#draw() {
		const { rows, volley, answer, weapon } = this.attack;
		for (const row of rows) showTickBoxes(this.#panel.fieldsOf(row), volley, row, row.shot.parts.filter(isOtherCause));
		const showsATotal = rows.some(({ result }) => answer && result && hasTotal({ answer, result, weapon }));
		const lacksWeapon = answer && answer.ruleset !== "none" && !weapon.name && !showsATotal;
		const note = lacksWeapon ? "menu.noWeapon" : showsATotal && isAddedByHand() && "play.addByHand";
		this.#panel.render(note ? [t(note)] : []);
		this.#post.disabled = !answer;
	}
}

export class AttackPart {
	#heading = make("h4");
	#holder = make("div", { className: "dps-bridge-section" });
	element = make("section", { className: "dps-bridge-section" }, this.#heading, this.#holder);
	/** @type {{key: string, shown: ActorsAttack|undefined}|undefined} */
	#current;

	/** Follow the selection. What was typed or unticked for another attacker is dropped. */
	update() {
		const [actor, tokens] = [actingActor(), selectedTokens()];
		const token = tokens.length === 1 ? tokens[0] : undefined;
		this.#heading.textContent = actor ? t("menu.attacker", { name: token?.name ?? actor.name }) : t("menu.attack");
		const key = [adapter.ruleset, actor?.uuid, token?.id].join();
		if (key === this.#current?.key) return this.#current.shown?.listWeapons();
		this.stop();
		const shown = actor ? new ActorsAttack(actor) : undefined;
		this.#current = { key, shown };
		this.#holder.replaceChildren(...(shown?.content ?? [make("p", {}, t("menu.selectToken"))]));
	}

	stop() {
		this.#current?.shown?.attack.stop();
	}
}
