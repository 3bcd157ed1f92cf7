/** Hands the built-in engine's scene log to the GM. */
import { notify } from "../foundry/chat.js";
import { saveFile } from "../foundry/files.js";
import { t } from "../foundry/i18n.js";
import { hasDropped } from "../link/built-in/log-store.js";
import { browserLog } from "../link/built-in/log.js";

export async function downloadLog() {
	const text = await browserLog.read().catch(() => undefined);
	if (!text) return notify(text === undefined ? t("log.notKept") : t("log.none"));
	if (await hasDropped()) notify(t("log.olderDropped"));
	const today = new Date().toLocaleDateString("sv"); // Swedish writes 2031-05-17
	return saveFile(`dps-bridge-${today}.jsonl`, text);
}
