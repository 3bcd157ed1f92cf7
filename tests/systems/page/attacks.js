/** How a test starts an attack in each game system, as its sheet does. */

const attacks = {
	twodsix: (item, { dialog = true, type = "single", shots = 1 }) => item.performAttack(type, dialog, shots),
	dnd5e: (item, config, event) => item.system.activities.getByType("attack")[0].rollAttack({ event, ...config }),
	mgt2e: item => item.roll(),
	async dsa5(item, { mode = "attack", ...options }) {
		const { actor } = item;
		const test =
			item.type === "spell" ? actor.setupSpell(item, options, "ann") : actor.setupWeapon(item, mode, options, "ann");
		await actor.basicTest(await test);
	},
};

/** Calls `handler` during a click. dnd5e and Mongoose Traveller skip their dialogs if a key is held, such as "shift". */
function duringClick(held, handler) {
	const mark = document.getElementById("mark");
	mark.addEventListener("click", handler, { once: true });
	mark.dispatchEvent(new MouseEvent("click", { [`${held}Key`]: true }));
}

export const attack = (item, { held, ...how }) => duringClick(held, event => attacks[game.system.id](item, how, event));

/** dnd5e: uses an item's first activity, which makes its card and places its template. */
export function use(item, { dialog = false } = {}) {
	item.system.activities.contents[0].use({}, { configure: dialog });
}

/** Twodsix: a member of the crew fires one of a ship's components, as from a position on its sheet. */
export function fireShipWeapon({ ship: id, gunner, weapon, skill, held }) {
	const ship = game.actors.get(id);
	const crew = { ship, actor: game.actors.get(gunner), component: ship.items.getName(weapon), diceModifier: "" };
	duringClick(held, event => ship.doShipAction({ type: "fireEnergyWeapons", command: skill }, { ...crew, event }));
}

/** Shows in the chat log what the game system makes of a text such as `[[/attack +5]]`. */
export async function showLink(text) {
	const { pattern, enricher, onRender } = CONFIG.TextEditor.enrichers.find(one => text.match(one.pattern));
	const holder = document.createElement("article");
	holder.append(await enricher([...text.matchAll(pattern)][0], {}));
	document.getElementById("chat").append(holder);
	onRender?.(holder);
}
