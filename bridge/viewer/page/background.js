/** The scene's own picture, under the light. */
import { byId, filled, inputById, whenChanged } from "viewer/dom.js";

/** What the page fills in: a viewer holds its pictures, and a sandbox serves them. */
export const images = { addressOf: (/** @type {string} */ name) => name };

const picture = byId("background");

function showOrHide() {
	const isThere = picture.hasAttribute("href") && byId("background-damaged").hidden;
	byId("shows-picture-label").hidden = !isThere;
	document.body.classList.toggle("has-picture", Boolean(isThere) && inputById("shows-picture").checked);
}

const load = whenChanged((/** @type {string|undefined} */ name) => {
	byId("background-damaged").hidden = true;
	filled(picture, { href: name && images.addressOf(name) });
	showOrHide();
});

/** @param {Background} background */
export function drawBackground({ image, note = "" }) {
	byId("background-note").textContent = note;
	load(image);
}

byId("shows-picture").onchange = showOrHide;
picture.addEventListener("error", () => {
	byId("background-damaged").hidden = !picture.hasAttribute("href");
	showOrHide();
});
