/** Opening a file, laying a picture under the map, and saving. */
import { edit, listeners } from "sandbox/link.js";
import { images } from "viewer/background.js";
import { button, byId, filled, inputById } from "viewer/dom.js";
import { shownFloor } from "viewer/stage.js";

const choice = /** @type {HTMLDialogElement} */ (byId("scene-choice"));

/** @param {string[]} scenes of the file that was just sent */
function offer(scenes) {
	/** @param {string} scene */
	const open = scene => () => {
		choice.close();
		edit({ type: "open", scene });
	};
	byId("scene-list").replaceChildren(...scenes.map(scene => button(scene, open(scene))));
	choice.showModal();
}

export function startFiles() {
	listeners.onScenes = offer;
	for (const type of /** @type {const} */ (["open", "usePicture"])) {
		const input = inputById(`${type}-file`);
		byId(type).onclick = () => input.click();
		input.onchange = () => {
			for (const file of input.files ?? []) edit({ type, file });
			input.value = ""; // the same file may be chosen again
		};
	}
}

/** @param {SandboxState} state */
export function showFiles({ fileName, canSaveScene, canSavePicture }) {
	const image = canSavePicture && shownFloor()?.background.image;
	filled(byId("save"), { href: `/log${location.search}`, download: `${fileName}.jsonl`, hidden: false });
	filled(byId("save-scene"), { href: `/scene${location.search}`, download: `${fileName}.json`, hidden: !canSaveScene });
	filled(byId("save-picture"), { href: image && images.addressOf(image), download: `${fileName}.png`, hidden: !image });
}
