/** The window in which a unit gets its speed, its weapons' heat and, from a GM, the parts that it can lose. */
import { updated } from "../attack/updates.js";
import { weaponsOf } from "../attack/weapons.js";
import { openWindow } from "../display/window.js";
import { button, make, refill, tickBox } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { Problem } from "../foundry/problem.js";
import { ID, entriesOf } from "../foundry/settings.js";
import { idOf } from "../foundry/tokens.js";
import { changeRecord, inOrder, partsOf, recordOf, toggled } from "./record.js";
import { amount, flagsOf, store } from "./values.js";
import { heatFromField, heatOfItem } from "./weapons.js";

/** These two keep a player's message about the unit within the length that a GM's tab accepts. */
const MOST_PARTS = 100;
const LONGEST_NAME = 60;

/**
 * @param {string} text
 * @param {number|undefined} value
 * @param {((value: number|null) => unknown)|undefined} save undefined for a value that cannot be changed here
 */
function numberField(text, value, save) {
	const input = make("input", { type: "number", min: 0, value: value || "", disabled: !save });
	input.onchange = () => {
		const typed = amount(input.value) ?? null;
		input.value = String(typed ?? "");
		inOrder(() => save?.(typed));
	};
	return make("label", {}, make("span", {}, text), input);
}

/**
 * The fields for the weapons' heat. Without an adapter any item may be a weapon, so the others are on offer too.
 * @param {Actor|null} actor
 */
function weaponFields(actor) {
	const atHand = weaponsOf(actor).map(weapon => weapon.id);
	/** @param {Item} item */
	const isWeapon = item => heatOfItem(item) > 0 || atHand.includes(idOf(item));
	/** @param {Item} item */
	function field(item) {
		const save = (/** @type {number|null} */ heat) => item.update({ flags: { [ID]: { heat } } });
		return numberField(item.name, heatOfItem(item), heatFromField(item) === undefined ? save : undefined);
	}
	const [weapons = [], others = []] = [actor?.items.filter(isWeapon), actor?.items.filter(item => !isWeapon(item))];
	const summary = make("summary", {}, t("heat.setup.otherItems"));
	return [
		make("b", {}, t("heat.setup.weapons")),
		...weapons.map(field),
		...(others.length ? [make("details", { open: !weapons.length }, summary, ...others.map(field))] : []),
		...(weapons.length + others.length ? [] : [make("p", {}, t("heat.setup.noItems"))]),
	];
}

/**
 * @param {TokenDocument} token
 * @param {(parts: HeatPart[]) => HeatPart[]} change
 */
const changeParts = (token, change) => store(token, { heatParts: change(partsOf(token)) });

/**
 * @param {TokenDocument} token
 * @param {HeatPart} part
 */
function partRow(token, { id, kind, name, damage, volatile = false }) {
	/** @param {Partial<HeatPart>} changes */
	const edit = changes =>
		changeParts(token, parts => parts.map(part => (part.id === id ? { ...part, ...changes } : part)));
	/** @param {boolean} isLost */
	const setLost = isLost => inOrder(() => changeRecord(token, { lost: toggled(recordOf(token).lost, id, isLost) }));
	const ofABox = [
		numberField(t("heat.setup.damage"), damage, typed => edit({ damage: typed ?? 0 })),
		tickBox(t("heat.setup.volatile"), volatile, isVolatile => inOrder(() => edit({ volatile: isVolatile }))),
	];
	return make(
		"li",
		{},
		make("span", {}, name),
		...(kind === "ammoBox" ? ofABox : []),
		tickBox(t(`heat.setup.${kind}.lost`), recordOf(token).lost.includes(id), setLost),
		button(t("heat.setup.remove"), () =>
			inOrder(() => changeParts(token, parts => parts.filter(part => part.id !== id)))
		)
	);
}

/**
 * The list of one kind of part, and a field that adds to it.
 * @param {TokenDocument} token
 * @param {HeatPart["kind"]} kind
 */
function partList(token, kind) {
	const title = t(`heat.setup.${kind}.title`);
	const list = make("ul", { className: "dps-bridge-heat-parts" });
	const names = make("input", { type: "text", ariaLabel: title, placeholder: t(`heat.setup.${kind}.example`) });
	async function addTyped() {
		const added = entriesOf(names.value).map(name => ({ id: foundry.utils.randomID(), kind, name }));
		if (partsOf(token).length + added.length > MOST_PARTS || added.some(({ name }) => name.length > LONGEST_NAME))
			throw new Problem("tooManyParts");
		await changeParts(token, parts => [...parts, ...added]);
		names.value = "";
	}
	const add = button(t("heat.setup.add"), () => inOrder(addTyped));
	names.addEventListener("keydown", ({ key }) => key === "Enter" && add.click());
	function show() {
		const parts = partsOf(token).filter(part => part.kind === kind);
		refill(list, [parts.map(part => part.id), recordOf(token).lost], () => parts.map(part => partRow(token, part)));
	}
	return { show, content: [make("b", {}, title), list, make("div", { className: "dps-bridge-heat-add" }, names, add)] };
}

/** @param {TokenDocument} token */
function gmFields(token) {
	const injuries = make("div");
	const lists = [partList(token, "component"), partList(token, "ammoBox")];
	function show() {
		const count = recordOf(token).injuries;
		const save = (/** @type {number|null} */ typed) => changeRecord(token, { injuries: Math.floor(typed ?? 0) });
		refill(injuries, [count], () => [numberField(t("heat.setup.injuries"), count, save)]);
		for (const list of lists) list.show();
	}
	show();
	const makesChecks = flagsOf(token).makesChecks ?? true;
	const checks = tickBox(t("heat.setup.noChecks"), !makesChecks, isExempt =>
		inOrder(() => store(token, { makesChecks: !isExempt }))
	);
	return { stop: updated.listen(show), content: [...lists.flatMap(list => list.content), injuries, checks] };
}

/**
 * Open a unit's set-up. Each change is stored at once.
 * @param {TokenDocument} token
 */
export function showSetup(token) {
	const forGM = game.user.isGM ? gmFields(token) : undefined;
	const form = make(
		"div",
		{ className: "dps-bridge-heat-setup" },
		make("h3", {}, token.name),
		numberField(t("heat.setup.walk"), amount(flagsOf(token).walk), walk => store(token, { walk })),
		...weaponFields(token.actor),
		...(forGM?.content ?? [])
	);
	form.addEventListener("keydown", event => {
		if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
		event.preventDefault(); // it would submit the window's form, which closes it
		if (event.target.type === "number") event.target.blur();
	});
	return openWindow("heat.setup.title", [form], forGM?.stop);
}
