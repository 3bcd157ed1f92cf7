/**
 * Which of the module's settings a GM sees in Foundry's form: a feature's only once it is on, and the rare ones after a click.
 * All stay in the form, so that Foundry saves them as ever.
 */
import { adapter } from "../foundry/adapter.js";
import { button, make } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { FIELD_SETTINGS, ID, addOnsInFront, setting, typedEntries } from "../foundry/settings.js";

/** @type {SettingsInFront} */
const IN_FRONT = {
	enabled: [],
	ruleset: [],
	...Object.fromEntries(Object.keys(FIELD_SETTINGS).map(key => [key, ["ruleset", "rangeField"]])),
	label: [],
	cover: [],
	conditions: [],
	playersField: [],
};

/**
 * Foundry's search shows and hides the groups themselves, so they are hidden by a wrapper.
 * @param {Element[]} groups
 */
const wrapped = (...groups) => make("div", { className: "dps-bridge-settings" }, ...groups);

/** @param {keyof Settings} key */
const isChanged = key => setting(key) !== game.settings.settings.get(`${ID}.${key}`)?.default;

/**
 * A button, and the settings behind it. A search shows them too.
 * @param {HTMLElement} form
 * @param {Map<keyof Settings, Element>} groups
 * @param {boolean} isOpen
 */
function behindAButton(form, groups, isOpen) {
	const changed = [...groups.keys()].filter(isChanged).length;
	const holder = wrapped(...groups.values());
	const toggle = button(t(changed ? "moreSettings.changed" : "moreSettings.usual", { changed }), () =>
		show(Boolean(holder.hidden))
	);
	/** @param {boolean} isShown */
	function show(isShown) {
		holder.hidden = !isShown;
		toggle.ariaExpanded = String(isShown);
	}
	toggle.className = "dps-bridge-more";
	form.querySelector("input[type=search]")?.addEventListener("input", () => show(true));
	show(isOpen);
	return [toggle, holder];
}

/**
 * @param {HTMLElement} form
 * @param {boolean} showsAll whether the rare settings are open from the start
 */
export function arrangeSettings(form, showsAll) {
	const inputs = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(`[name^="${ID}."]`))];
	const groups = new Map(
		inputs.flatMap(input => {
			const key = /** @type {keyof Settings} */ (input.getAttribute("name")?.slice(ID.length + 1));
			const group = input.closest(".form-group");
			return group ? [/** @type {const} */ ([key, group])] : [];
		})
	);
	const [first] = groups.values();
	if (!first || first.closest(".dps-bridge-settings")) return;
	const place = wrapped();
	first.before(place);

	const front = typedEntries({ ...IN_FRONT, ...addOnsInFront }).flatMap(entry => {
		const ofTheAdapter = typedEntries(adapter.settingsInFront ?? {}).filter(([, needs]) => needs[0] === entry[0]);
		return [entry, ...ofTheAdapter];
	});
	const holders = new Map(
		front.flatMap(([key, needs]) => {
			const group = groups.get(key);
			groups.delete(key);
			return group ? [/** @type {const} */ ([key, { needs, holder: wrapped(group) }])] : [];
		})
	);
	place.append(...[...holders.values()].map(({ holder }) => holder), ...behindAButton(form, groups, showsAll));

	/**
	 * Whether a setting is on in the form, and so is the feature that it belongs to.
	 * @param {keyof Settings} key
	 * @returns {boolean}
	 */
	function isOn(key) {
		const input = /** @type {HTMLInputElement|null} */ (form.querySelector(`[name="${ID}.${key}"]`));
		const isSet = input?.type === "checkbox" ? input.checked : Boolean(input?.value.trim());
		return isSet && (holders.get(key)?.needs.includes(key) || isWanted(key));
	}
	/** @param {keyof Settings} key */
	const isWanted = (key, needs = holders.get(key)?.needs ?? []) => !needs.length || needs.some(isOn);
	function update() {
		for (const [key, { holder }] of holders) holder.hidden = !isWanted(key);
	}
	place.addEventListener("change", update);
	update();
}
