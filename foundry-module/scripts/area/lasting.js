/** Marks the template of a fog, a darkness or a smoke grenade as it is created, so that it acts from the first moment. */
import { onEach } from "../foundry/hooks.js";
import { ID } from "../foundry/settings.js";
import { AreaEffect } from "./effect.js";
import { veilOf } from "./lists.js";

/**
 * A game system leaves a template at elevation 0, so it is put on its caster's floor here.
 * @param {AreaDocument} doc
 */
function mark(doc) {
	const effect = AreaEffect.of(doc);
	const obscures = effect && veilOf(effect.source);
	if (!obscures || doc.flags[ID]?.obscures !== undefined) return;
	const elevation = effect.areas[0]?.elevation ?? effect.caster?.elevation ?? 0;
	const height =
		doc.documentName === "Region" ? doc.elevation.bottom === 0 && { "elevation.bottom": elevation } : { elevation };
	doc.updateSource({ [`flags.${ID}.obscures`]: obscures, ...height });
}

export const markLastingAreas = () => onEach(["preCreateMeasuredTemplate", "preCreateRegion"], mark);
