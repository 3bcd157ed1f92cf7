import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { LatestRequest } from "../../foundry-module/scripts/foundry/latest.js";
import { TaskQueue } from "../../foundry-module/scripts/foundry/queue.js";

test("a request counts until a later one begins", () => {
	const requests = new LatestRequest();
	const first = requests.begin();
	assert.equal(first(), true);
	const second = requests.begin();
	assert.deepEqual([first(), second()], [false, true]);
});

test("an abandoned request never counts again, and the next one does", () => {
	const requests = new LatestRequest();
	const abandoned = requests.begin();
	requests.abandon();
	assert.equal(abandoned(), false);
	const next = requests.begin();
	assert.deepEqual([abandoned(), next()], [false, true]);
});

test("a task starts only when the one before it has ended", async () => {
	const [queue, started] = [new TaskQueue(), []];
	let finish;
	const slow = queue.add(() => new Promise(resolve => (finish = resolve)));
	const quick = queue.add(() => started.push("quick"));
	await settled();
	assert.deepEqual(started, []);
	finish("slow");
	assert.deepEqual([await slow, await quick, started], ["slow", 1, ["quick"]]);
});

test("a failure goes to its own caller, and the queue goes on", async () => {
	const queue = new TaskQueue();
	const failed = queue.add(() => assert.fail("broken"));
	const next = queue.add(() => "done");
	await assert.rejects(failed, /broken/);
	assert.equal(await next, "done");
});
