/** A plain window for the module's tools. */
import { make, refit } from "../foundry/dom.js";
import { Problem } from "../foundry/problem.js";
import { t } from "../foundry/i18n.js";

/**
 * The open windows, by title.
 * @type {Map<string, AnyApplication>}
 */
const windows = new Map();

/**
 * Open a window, in place of any other of that title.
 * @param {string} title the key of a text
 * @param {(Node|string)[]} content
 * @param {() => void} [onClose]
 * @param {number} [width] in pixels
 */
export async function openWindow(title, content, onClose = () => {}, width = 520) {
	const dialog = new foundry.applications.api.DialogV2({
		window: { title: t(title) },
		position: { width },
		content: '<div class="dps-bridge-window"></div>',
		buttons: [{ action: "close", label: t("close") }],
	});
	const earlier = windows.get(title);
	windows.set(title, dialog);
	const growth = new ResizeObserver(() => refit(dialog));
	dialog.addEventListener("close", () => {
		if (windows.get(title) === dialog) windows.delete(title);
		growth.disconnect();
		onClose();
	});
	await dialog.render({ force: true });
	earlier?.close({ animate: false });

	const { element } = dialog;
	const body = /** @type {HTMLElement} */ (element.querySelector(".dps-bridge-window"));
	body.append(...content);
	dialog.setPosition({ top: (innerHeight - element.offsetHeight) / 2 }); // Foundry has centred it while it was empty
	growth.observe(body);
	// Foundry ignores its keys while the button that it has focused, or a list, keeps the focus.
	const release = () => /** @type {HTMLElement|null} */ (element.querySelector(":is(button, select):focus"))?.blur();
	element.addEventListener("change", release);
	release();
}

/**
 * A red line that says why a tool has no result.
 * @param {unknown} error
 */
export const failure = error => make("p", { className: "dps-bridge-impossible" }, Problem.from(error).message);
