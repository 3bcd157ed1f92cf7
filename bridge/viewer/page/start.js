/** Starts the page on the data that it holds. */
import { images } from "viewer/background.js";
import { byId } from "viewer/dom.js";
import { Pool } from "viewer/pool.js";
import { startStage } from "viewer/stage.js";
import { Timeline } from "viewer/timeline.js";

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent);
new Pool().add(data.pool).resolved(data.frames);
images.addressOf = name => data.images[name] ?? `/picture${location.search}&name=${name}`;
startStage();

/** There is none in a sandbox that has opened no log. */
export const timeline = data.frames.length ? new Timeline(data) : undefined;
timeline?.showAddressed();
