/** The status light, under Foundry's list of players. */
import { isAddedByHand, rulesetInUse } from "../attack/ask.js";
import { updated } from "../attack/updates.js";
import { adapter } from "../foundry/adapter.js";
import { button, make } from "../foundry/dom.js";
import { onEach } from "../foundry/hooks.js";
import { t, textIfAny } from "../foundry/i18n.js";
import { isSlow, paceChanged } from "../link/pace.js";
import { leader, linkState, ownHost } from "../link/relay.js";
import { isEnabled } from "../scene/options.js";

/** The states whose advice means something to a player. */
const FOR_PLAYERS_TOO = ["connected", "engineStarting", "off", "noGM", "unknownRuleset"];

/** Holds the light, and whatever add-ons put above it. */
export const dock = make("div", { id: "dps-bridge-dock" });

/** "connected", "off", or another word for what is wrong. */
export function status() {
	if (!isEnabled(canvas.scene)) return "off";
	if (leader()?.rulesets && !rulesetInUse()) return "unknownRuleset";
	return leader()?.refused.includes(canvas.scene?.id ?? "") ? "sceneRefused" : linkState();
}

/** For a GM: why the server that was set up does not answer, where the status does not say so already. */
function serverFault() {
	const fault = ownHost()?.serverFault;
	return status() === "connected" || (status() === ownHost()?.state && status() !== fault) ? fault : undefined;
}

/** Whether another GM's link to the server answers in place of this tab's own. */
const isBorrowed = () => Boolean(serverFault()) && leader()?.engine === "server";

/** @param {string} state */
const nameOf = state => textIfAny(`status.${state}`) ?? state;

/** Whether an engine is there, and owes answers. */
const isLagging = () => status() === "connected" && isSlow();

function lightText() {
	if (isLagging()) return nameOf("slow");
	const fault = serverFault();
	if (fault && isBorrowed()) return t("status.borrowed", { state: nameOf(fault) });
	const note = fault ? `; ${nameOf(fault)}` : "";
	if (status() !== "connected") return nameOf(status()) + note;
	return `${nameOf("connected")} (${t(`status.by.${leader()?.engine}`)}${note})`;
}

/** How to get a number, or what has to be set up first. */
export function howToPlay() {
	const steps = adapter.stillToSet?.() ?? [];
	const way = isAddedByHand() ? (steps.length ? "notSetUp" : "byHand") : "inDialog";
	const forGM = steps.length ? [t("play.stillToSet"), ...steps] : [];
	const forPlayer = way === "notSetUp" ? [t("play.waitForGM")] : [];
	return [t(`play.${way}`), ...(game.user.isGM ? forGM : forPlayer)].join(" ");
}

/** What the state means, and what to do about it. */
export function advice() {
	if (isLagging()) return t("problem.lagging");
	const [state, fault] = [status(), serverFault()];
	if (!game.user.isGM && !FOR_PLAYERS_TOO.includes(state)) return t("problem.tellGM");
	const main = state === "connected" && fault ? (isBorrowed() ? "borrowed" : "standingIn") : state;
	const sentences = [main, ...(fault ? [fault] : [])].map(key => textIfAny(`problem.${key}`) ?? key);
	return [...sentences, ...(main === "connected" ? [howToPlay()] : [])].join(" ");
}

/**
 * Put the dock under the list of players, unless it is there: moving it would take the focus from its fields.
 * From Foundry 13 on, the list and all that is in it fade while the pointer is elsewhere, so the dock follows it instead.
 */
function placeDock() {
	const players = document.getElementById("players");
	if (players && game.release.generation >= 13) {
		if (dock.parentElement !== players.parentElement) players.after(dock);
	} else {
		const holder = players ?? document.body;
		if (dock.parentElement !== holder) holder.append(dock);
	}
}

/** @param {() => unknown} onclick */
export function showStatus(onclick) {
	const light = Object.assign(button("", onclick), { id: "dps-bridge-status" });
	dock.append(light);
	const update = () => {
		light.dataset.state = isLagging() ? "slow" : isBorrowed() ? "borrowed" : status();
		light.toggleAttribute("data-server-fault", Boolean(serverFault()));
		light.textContent = `DPS: ${lightText()}`;
		light.title = advice();
		placeDock();
	};
	updated.listen(update);
	paceChanged.listen(update);
	onEach(["renderPlayerList", "renderPlayers"], update);
	update();
}
