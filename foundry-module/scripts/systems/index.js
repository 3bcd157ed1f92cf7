import { dsa5 } from "./dsa5.js";
import { generic } from "./generic.js";
import { twodsix } from "./twodsix.js";

/** @type {Record<string, Adapter>} */
const ADAPTERS = { twodsix, dsa5 };

/** The adapter for this world's game system. */
export const adapter = () => ADAPTERS[game.system.id] ?? generic;
