/** The self-test's window: the report, and a button that copies it. */
import { openWindow } from "../../display/window.js";
import { button, make } from "../../foundry/dom.js";
import { t } from "../../foundry/i18n.js";
import { reportText, runSelfTest } from "./report.js";

/** @param {import("./verdicts.js").Verdict} verdict */
function verdictElement({ state, text, details = [] }) {
	const element = make("li", {}, make("b", {}, `${t(`selfTest.state.${state}`)}: `), text);
	element.dataset.state = state;
	element.append(...details.map(detail => make("p", {}, detail)));
	return element;
}

/** @param {import("./report.js").Report} report */
const reportElement = ({ heading: [counts, ...surroundings], checks }) =>
	make(
		"div",
		{ className: "dps-bridge-report" },
		make("p", {}, make("b", {}, counts)),
		...surroundings.map(line => make("small", {}, line)),
		...checks.map(({ title, verdicts }) =>
			make("section", {}, make("b", {}, title), make("ul", {}, ...verdicts.map(verdictElement)))
		)
	);

/** @param {string} text */
function copyButton(text) {
	const element = button(t("selfTest.copy"), async () => {
		await game.clipboard.copyPlainText(text); // unlike the browser's own, this works on plain http too
		element.textContent = t("selfTest.copied");
	});
	return element;
}

async function fillWindow() {
	const waiting = make("p", {}, t("selfTest.running"));
	await openWindow("selfTest.title", [waiting]);
	const { report, aliases } = await runSelfTest();
	const names = [...aliases].map(([name, alias]) => `${alias} ${name}`).join(", ");
	waiting.replaceWith(
		make("p", {}, t("selfTest.forBugReports")),
		copyButton(reportText(report)),
		reportElement(report),
		...(names ? [make("p", {}, t("selfTest.aliases", { names }))] : [])
	);
}

/**
 * The run that is under way. A second beside it would close the sheets that the first is looking at.
 * @type {Promise<void>|undefined}
 */
let running;

export const showSelfTest = () => (running ??= fillWindow().finally(() => (running = undefined)));
