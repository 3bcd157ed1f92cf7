/** Tells dialogs, labels and the status light when what they show may be out of date. */
import { drawnTokens } from "../foundry/drawn.js";
import { documentHooks, on, onEach } from "../foundry/hooks.js";
import { ID, settingChanged } from "../foundry/settings.js";
import { Signal } from "../foundry/signal.js";
import { idOf } from "../foundry/tokens.js";
import { hostsChanged } from "../link/relay.js";
import { comparePrepared, sceneChanged } from "../scene/changes.js";

/** What happens within this time makes one update. */
const GATHER_MS = 25;
/** Foundry renews sight on each frame of a move. */
const SIGHT_PAUSE_MS = 100;

export const updated = new Signal();
/** How often `updated` has told, for whoever begins to listen late. */
export let updateCount = 0;

/** Dialogs, and the field of fire while it is shown. Without any and without a target, tokens change at no cost. */
export const openViews = new Set();
const tokensMatter = () => openViews.size + game.user.targets.size > 0;

let timer = 0;
let updateIsDue = false;
let comparisonIsDue = false;
let sightTimer = 0;
/** The ids of the tokens that were drawn at the last update. */
let drawnBefore = "";

const drawnNow = () => drawnTokens().map(idOf).join();

function finishGathering() {
	if (comparisonIsDue && canvas.scene) comparePrepared(canvas.scene);
	const due = updateIsDue;
	[timer, updateIsDue, comparisonIsDue] = [0, false, false];
	if (!due) return;
	if (tokensMatter()) drawnBefore = drawnNow();
	updateCount += 1;
	updated.emit();
}

export function scheduleUpdate() {
	updateIsDue = true;
	timer ||= window.setTimeout(finishGathering, GATHER_MS);
}

/** Compare the tokens soon. This is for hooks that mostly mean no change, such as each frame of a flickering light. */
function scheduleComparison() {
	if (!tokensMatter()) return;
	comparisonIsDue = true;
	timer ||= window.setTimeout(finishGathering, GATHER_MS);
}

/** Update soon, if a token has come into the user's view or left it. */
function watchSight() {
	if (!tokensMatter()) return;
	sightTimer ||= window.setTimeout(() => {
		sightTimer = 0;
		if (drawnNow() !== drawnBefore) scheduleUpdate();
	}, SIGHT_PAUSE_MS);
}

export function startUpdates() {
	sceneChanged.listen(({ scene, kind }) => {
		if (scene === canvas.scene && (kind !== "token" || tokensMatter())) scheduleUpdate();
	});
	on("updateToken", (_, changed) => {
		if (changed.flags?.[ID]) scheduleUpdate();
	});
	on("targetToken", user => {
		if (user === game.user) scheduleUpdate();
	});
	// A shot also depends on what no token's report holds, such as ammunition and the statuses of a game system.
	const onActorChange = () => tokensMatter() && scheduleUpdate();
	on("updateActor", actor => (actor.isOwner ? scheduleUpdate() : onActorChange()));
	on("lightingRefresh", scheduleComparison);
	// These change how far a token counts as having moved, and which way.
	onEach(["recordToken", "moveToken", ...documentHooks("Combat", "Combatant")], scheduleComparison);
	on("sightRefresh", watchSight);
	onEach(documentHooks("ActiveEffect", "Item"), onActorChange);
	onEach(["controlToken", "canvasReady", "createSetting", "updateSetting"], scheduleUpdate);
	settingChanged.listen(scheduleUpdate);
	hostsChanged.listen(scheduleUpdate);
}
