/** Setting all of a user's targets at once. Only these calls tell the other clients; a token's `setTarget` does not. */
import { Hooks } from "./core.js";

function replaceTargets(user, ids) {
	const wanted = new Set(ids.flatMap(id => canvas.tokens.get(id) ?? []));
	for (const token of new Set([...user.targets, ...wanted])) {
		const targeted = wanted.has(token);
		if (targeted === user.targets.has(token)) continue;
		user.targets[targeted ? "add" : "delete"](token);
		Hooks.callAll("targetToken", user, token, targeted);
	}
	canvas.picture();
}

const broadcastActivity = activity => game.hub.socket.emit("userActivity", activity);

function setTargets(given, { mode = "replace" } = {}) {
	const [ids, before] = [[...given], [...game.user.targets].map(token => token.id)];
	const targets = { replace: ids, acquire: [...before, ...ids], release: before.filter(id => !ids.includes(id)) }[mode];
	replaceTargets(game.user, targets);
	broadcastActivity({ targets });
}

/** Foundry 12's `updateTokenTargets` tells nobody, and is gone from 13 on. */
export function addTargeting() {
	const replaceOwn = (ids = []) => replaceTargets(game.user, ids);
	if (game.release.generation < 13) Object.assign(game.user, { updateTokenTargets: replaceOwn, broadcastActivity });
	else {
		canvas.tokens.setTargets = setTargets;
		game.user._onUpdateTokenTargets = replaceOwn; // internal, but Twodsix calls it
	}
	game.hub.socket.on("userActivity", ({ targets }, sender) => {
		if (targets && sender !== game.user.id) replaceTargets(game.users.get(sender), targets);
	});
}
