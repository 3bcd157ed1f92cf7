/** The heat bar of the selected token. Loaded only when the GM has turned heat on. */
import { updated } from "../attack/updates.js";
import { dock } from "../display/status.js";
import { postCard } from "../foundry/chat.js";
import { button, make, refill } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { ID, setting } from "../foundry/settings.js";
import { actingToken } from "../foundry/tokens.js";
import { request } from "../link/relay.js";
import { isEnabled } from "../scene/options.js";
import { forecastMessage, newSeed } from "./messages.js";
import { inOrder } from "./record.js";
import { TurnPanel } from "./turn-panel.js";
import { HEAT_VALUES, amount, areTurnsAutomated, heatValuesOf, valuesFromActor } from "./values.js";
import { checkList, forecastLine, riskLines } from "./words.js";

const TOP_OF_SCALE = 150;

/** @param {TokenDocument} token */
async function rollChecks(token) {
	const { checks = [], forecast } = await request({ ...forecastMessage(token), seed: newSeed() });
	await postCard(token, make("h3", {}, token.name), make("p", {}, forecastLine(forecast)), checkList(checks));
}

const meter = make("meter", { max: TOP_OF_SCALE, optimum: 0, low: TOP_OF_SCALE / 3, high: (2 * TOP_OF_SCALE) / 3 });
const inputs = HEAT_VALUES.map(() => make("input", { type: "number", min: 0 }));
const bar = make("div", { id: "dps-bridge-heat", hidden: true });
/**
 * The token whose values the bar holds. What is typed belongs to it, even if another has been selected since.
 * @type {TokenDocument|undefined}
 */
let shownToken;
/** @type {Map<string, number|null>} */
const unsaved = new Map();
/** @type {Promise<unknown>} */
let saving = Promise.resolve();
const forecasts = new LatestRequest();

/** Resolves once the token has all that was typed. */
function save() {
	if (unsaved.size) saving = Promise.allSettled([saving, shownToken?.update(Object.fromEntries(unsaved))]);
	unsaved.clear();
	return saving;
}

/** @param {TokenDocument} token */
function showValues(token) {
	const isAnother = token !== shownToken;
	if (isAnother) save();
	shownToken = token;
	const [values, fixed] = [heatValuesOf(token), valuesFromActor(token)];
	meter.value = values.heat ?? 0;
	inputs.forEach((input, index) => {
		const name = HEAT_VALUES[index];
		if (isAnother || input !== document.activeElement) input.value = String(values[name] ?? "");
		input.disabled = fixed[name] !== undefined;
	});
}

/**
 * Do something to the token that the bar showed at the click, once it has all that was typed.
 * @type {import("./turn-panel.js").Act}
 */
function act(action) {
	const [token, saved] = [/** @type {TokenDocument} */ (shownToken), save()];
	return inOrder(() => saved.then(() => action(token)));
}

const checksButton = button(t("heat.check"), () => act(rollChecks));
const turnPanel = new TurnPanel(act);
const controls = make("div", { className: "dps-bridge-heat-controls" });

/** @param {TokenDocument} token */
async function showForecast(token) {
	const isLatest = forecasts.begin();
	const outcome = await request(forecastMessage(token)).catch(Problem.from);
	if (!isLatest()) return;
	const hasFailed = outcome instanceof Problem;
	const lines = hasFailed ? [outcome.message] : [forecastLine(outcome.forecast), ...riskLines(outcome.forecast)];
	bar.dataset.tooltip = lines.map(line => make("p", {}, line).innerHTML).join("<br>");
	if (areTurnsAutomated()) turnPanel.showCondition(token, hasFailed ? undefined : outcome);
}

async function update() {
	try {
		bar.hidden = !setting("heat") || !isEnabled(canvas.scene);
		if (bar.hidden) return;
		const token = actingToken();
		showValues(token);
		refill(controls, [areTurnsAutomated()], () => [areTurnsAutomated() ? turnPanel.element : checksButton]);
		if (areTurnsAutomated()) turnPanel.showControls(token);
		await showForecast(token);
	} catch (error) {
		Problem.from(error);
		save();
		bar.hidden = true;
	}
}

export function showBar() {
	if (bar.parentElement) return;
	const labels = inputs.map((input, index) => {
		input.oninput = () => unsaved.set(`flags.${ID}.${HEAT_VALUES[index]}`, amount(input.value) ?? null);
		input.onchange = save;
		return make("label", {}, t(`heat.field.${HEAT_VALUES[index]}`), input);
	});
	bar.append(meter, ...labels, controls);
	dock.prepend(bar);
	updated.listen(update);
	update();
}
