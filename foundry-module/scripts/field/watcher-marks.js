/** Rings on those who would see a token somewhere. They tell which ones are meant, where a player knows no names. */
import { TINTS } from "../display/grades.js";
import { PictureHolder, ringAround } from "../display/picture.js";

export class WatcherMarks {
	/** The text beside them is of use by itself, so a fault only goes to the console. */
	#picture = new PictureHolder(error => console.warn("DPS Bridge | Marks could not be drawn:", error), {
		name: "dps-bridge-watchers",
		zIndex: 1,
	});

	/**
	 * @param {string[]} [ids]
	 * @param {Sign[]} [signs]
	 */
	show(ids = [], signs = []) {
		const { scene } = canvas;
		const tokens = ids.flatMap(id => scene?.tokens.get(id) ?? []);
		if (!scene || tokens.length + signs.length === 0) this.#picture.erase();
		else this.#picture.draw({ rings: tokens.map(token => ringAround(token, TINTS.minusOne.colour)), signs }, scene);
	}
}
