/** The heat bar of the selected token. Loaded only when the GM has turned heat on. */
import { updated } from "../attack/updates.js";
import { dock } from "../display/status.js";
import { postCard } from "../foundry/chat.js";
import { button, make, refill } from "../foundry/dom.js";
import { t } from "../foundry/i18n.js";
import { LatestRequest } from "../foundry/latest.js";
import { Problem } from "../foundry/problem.js";
import { setting } from "../foundry/settings.js";
import { actingToken } from "../foundry/tokens.js";
import { request } from "../link/relay.js";
import { isEnabled } from "../scene/options.js";
import { HeatFields } from "./fields.js";
import { forecastMessage, newSeed } from "./messages.js";
import { heatOf, inOrder } from "./record.js";
import { roundOf } from "./tracker.js";
import { TurnPanel } from "./turn-panel.js";
import { areTurnsAutomated } from "./values.js";
import { cardHeading, checkList, forecastLine, refusalLine, riskLines } from "./words.js";

const TOP_OF_SCALE = 150;

/** @param {TokenDocument} token */
async function rollChecks(token) {
	const { checks = [], forecast } = await request({ ...forecastMessage(token), seed: newSeed() });
	await postCard(token, cardHeading(token, roundOf(token)), make("p", {}, forecastLine(forecast)), checkList(checks));
}

const meter = make("meter", { max: TOP_OF_SCALE, optimum: 0, low: TOP_OF_SCALE / 3, high: (2 * TOP_OF_SCALE) / 3 });
const bar = make("div", { id: "dps-bridge-heat", hidden: true });
const fields = new HeatFields();
const forecasts = new LatestRequest();

/**
 * Do something to the token that the bar showed at the click, once it has all that was typed.
 * @type {import("./turn-panel.js").Act}
 */
function act(action) {
	const [token, saved] = [/** @type {TokenDocument} */ (fields.token), fields.save()];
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
	const lines = hasFailed ? [refusalLine(outcome)] : [forecastLine(outcome.forecast), ...riskLines(outcome.forecast)];
	bar.dataset.tooltip = lines.map(line => make("p", {}, line).innerHTML).join("<br>");
	if (areTurnsAutomated()) turnPanel.showCondition(token, outcome);
}

async function update() {
	try {
		bar.hidden = !setting("heat") || !isEnabled(canvas.scene);
		if (bar.hidden) return;
		const token = actingToken();
		fields.show(token);
		meter.value = heatOf(token);
		refill(controls, [areTurnsAutomated()], () => [areTurnsAutomated() ? turnPanel.element : checksButton]);
		if (areTurnsAutomated()) turnPanel.showControls(token);
		await showForecast(token);
	} catch (error) {
		Problem.from(error);
		fields.save();
		bar.hidden = true;
	}
}

export function showBar() {
	if (bar.parentElement) return;
	bar.append(meter, ...fields.labels, controls);
	dock.prepend(bar);
	updated.listen(update);
	update();
}
