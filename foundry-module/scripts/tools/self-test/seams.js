/** Whether the running game system is as its adapter expects. The self-test rolls nothing, so it goes by the rolls so far. */
import { adapter } from "../../foundry/adapter.js";
import { isSystemTooOld, knownSeams } from "../../link/seams.js";
import { failed, notMade, passed } from "./verdicts.js";

export function checkSystem() {
	if (!adapter.install) return [notMade("seams.noAdapter")];
	if (isSystemTooOld()) return [failed("seams.tooOld", { oldest: adapter.oldestRelease })];
	const { methods, inRolls, broken } = knownSeams();
	if (broken.length) return [failed("seams.broken", { seams: broken.join(", ") })];
	return [
		...(methods.length ? [passed("seams.methods", { count: methods.length })] : []),
		inRolls.length ? passed("seams.inRolls", { seams: inRolls.join(", ") }) : notMade("seams.noRoll"),
	];
}
