/** The settings and hooks of areas; see docs/areas.md. */
import { recognisedWords } from "../foundry/languages.js";
import { register } from "../foundry/settings.js";
import { markLastingAreas } from "./lasting.js";
import { followPlacements } from "./placed.js";
import { followPreviews } from "./preview.js";
import { TARGETING_CHOICES } from "./targets.js";
import { watchPlayersAreas } from "./unseen.js";
import { startView } from "./view.js";

export async function registerAreas() {
	const choices = Object.fromEntries(TARGETING_CHOICES.map(value => [value, `DPS.area.targeting.${value}`]));
	register("areaTargets", TARGETING_CHOICES[0], { choices });
	const names = await recognisedWords("area", import.meta.url);
	register("smokeItems", names.smoke?.join(", ") ?? "");
	register("darknessItems", names.darkness?.join(", ") ?? "");
}

export function startAreas() {
	startView();
	followPreviews();
	followPlacements();
	markLastingAreas();
	watchPlayersAreas();
}
