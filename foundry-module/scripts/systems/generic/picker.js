/** In the settings form: a list to pick from beside each setting that names a field, and one weapon read back. */
import { make, refill } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { LatestRequest } from "../../foundry/latest.js";
import { Problem } from "../../foundry/problem.js";
import { ID, entriesOf } from "../../foundry/settings.js";
import { leader } from "../../link/relay.js";
import { actorValuePaths } from "./armament.js";
import { readBack } from "./read-back.js";
import { VALUE_IS, namesOf, samplesOf, worldWeapons } from "./world-fields.js";

/**
 * @param {string} title
 * @param {import("./world-fields.js").Sample[]} samples
 * @param {HTMLInputElement} input
 * @param {(path: string) => string} textWith what the setting holds once a field is picked
 */
function pickList(title, samples, input, textWith) {
	const entries = samples.map(({ path, owner, value }) =>
		make("option", { value: path }, `${path} (${owner}: ${value})`)
	);
	const list = make("select", { disabled: !samples.length }, make("option", { value: "" }, title), ...entries);
	list.ariaLabel = title;
	list.onchange = () => {
		input.value = textWith(list.value);
		list.value = "";
	};
	return list;
}

/** @param {HTMLElement} form */
export function addPickers(form) {
	/** @param {string} key */
	const field = key => /** @type {HTMLInputElement} */ (form.querySelector(`[name="${ID}.${key}"]`));
	if (!field("rangeField") || form.querySelector(".dps-bridge-picker")) return;
	const named = (/** @type {string} */ key) => field(key).value;
	const [weapons, actors] = [worldWeapons(), [...game.actors]];
	/** @type {(key: string, ...content: Node[]) => HTMLElement} */
	const addBelow = (key, ...content) =>
		/** @type {Element} */ (field(key).closest(".form-group")).appendChild(
			make("div", { className: "dps-bridge-picker" }, ...content)
		);

	const ranges = samplesOf(weapons, VALUE_IS.figure, namesOf("range"));
	const withRange = (/** @type {string} */ path) => [...new Set([...entriesOf(named("rangeField")), path])].join(", ");
	const line = make("p", { className: "dps-bridge-read-back", ariaLive: "polite" });
	addBelow("rangeField", pickList(t("generic.addField"), ranges, field("rangeField"), withRange), line);
	const singles = {
		reachField: samplesOf(weapons, VALUE_IS.figure, namesOf("reach")),
		thrownField: samplesOf(weapons, VALUE_IS.switch, namesOf("thrown")),
		classField: samplesOf(weapons, VALUE_IS.word, namesOf("class")),
		darkvisionField: samplesOf(actors, VALUE_IS.figure, namesOf("darkvision")),
		lowLightField: samplesOf(actors, VALUE_IS.switch, namesOf("lowLight")),
	};
	for (const [key, samples] of Object.entries(singles)) {
		addBelow(
			key,
			pickList(t("generic.pickField"), samples, field(key), path => path)
		);
	}

	const forActorValues = addBelow("actorFields");
	/** @param {string} name */
	function actorValueList(name) {
		const likely = new RegExp(name.replace(/\W/g, "").slice(0, 3), "i");
		return pickList(
			t("generic.pickFor", { name }),
			samplesOf(actors, VALUE_IS.figure, likely),
			field("actorFields"),
			path => [...actorValuePaths(named("actorFields")).set(name, path)].map(entry => entry.join(": ")).join(", ")
		);
	}

	const requests = new LatestRequest();
	async function update() {
		const isLatest = requests.begin();
		const names = leader()?.rulesets?.find(({ name }) => name === named("ruleset"))?.actorValues ?? [];
		refill(forActorValues, names, () => names.map(actorValueList));
		const text = await readBack(named, weapons).catch(error => Problem.from(error).message);
		if (isLatest()) line.textContent = text;
	}
	form.querySelector(".dps-bridge-settings")?.addEventListener("change", update);
	update();
}
