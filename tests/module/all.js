/**
 * Runs the test files in this one process. Loading jsdom and the engine anew for each would cost more than most files' tests.
 * The random games take longest, and run only with `--slow`.
 */
import { readdirSync } from "node:fs";

const files = readdirSync(new URL(".", import.meta.url)).filter(name => name.endsWith(".test.js"));
const isSlow = name => name.endsWith("-random.test.js");
for (const name of files) if (isSlow(name) === process.argv.includes("--slow")) await import(`./${name}`);
