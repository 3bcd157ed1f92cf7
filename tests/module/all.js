/** Runs every test file in this one process. Loading jsdom and the engine anew for each would cost more than most files' tests. */
import { readdirSync } from "node:fs";

const files = readdirSync(new URL(".", import.meta.url)).filter(name => name.endsWith(".test.js"));
for (const name of files) await import(`./${name}`);
