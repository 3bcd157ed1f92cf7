/** Each game system's dialog under random play. See random-play.js. */
import assert from "node:assert/strict";
import test from "node:test";

import { numberIn, pick, playAtRandom } from "./random-play.js";
import { STOCK, combat, crate, rangeScene, token, yard } from "./table/worlds.js";

const CRATE = crate([3000, 0, 3000, 1000]);
/** A friend stands beside the orc, which is behind the crate. */
const BRAWL = rangeScene({ walls: [CRATE] });
BRAWL.tokens.push(token("bo", 32, 6, { disposition: 1 }));
const FIGHT = combat("ann", "near", "orc", "far");
const LIST = `${STOCK.settings["twodsix.targetDMList"]}, Prone (ranged) -2`;
const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const rated = rows => rows.filter(row => row.text);
const worstOf = rows => Math.min(...rows.map(row => row.total));

/** An edit that chooses an option in one of some lists. */
const choose =
	selector =>
	({ player }, which, option) => {
		const list = pick(player.all(selector), which);
		const values = [...(list?.options ?? [])].flatMap(one => one.value || []);
		return list && player.enter(list, pick(values, option));
	};

test("Twodsix rolls each shot as its row says", t =>
	playAtRandom(t, {
		system: "twodsix",
		world: { scenes: [rangeScene()], combats: FIGHT, settings: { "twodsix.targetDMList": LIST } },
		weapon: "Pistol",
		how: { type: "auto-full", shots: 3 },
		statuses: [[], ["Dim Light"], ["Running", "Cover (hard)"], ["Darkness", "Dim Light"], ["prone"]],
		edits: {
			typeRange({ player }, which, value) {
				const field = pick(player.all('.dps-bridge-fields [type=number], [name$="weaponsRange"]'), which);
				return field && player.enter(field, pick([-4, -2, -1, 0, 1, ""], value));
			},
			chooseRollType: choose('.dps-bridge-fields select, [name="rollType"]'),
			addEntry: choose("multi-select select"),
			removeEntry: ({ player }, which) => player.run(() => pick(player.all(".tag"), which)?.click()),
		},
		roll: seat => seat.roll(),
		/** What the fields hold, for each row. Its range is NaN where that has no number. */
		read(seat) {
			const amounts = texts => texts.map(text => numberIn(/[−+-]\d+\)?$/.exec(text)[0]));
			return seat.rows.map(row => {
				const { value, placeholder } = seat.all("[type=number]", row)[0] ?? seat.all('[name$="weaponsRange"]')[0] ?? {};
				const ticked = seat.all(":checked[type=checkbox]", row).map(box => box.parentNode.textContent);
				return { range: Number(value || placeholder), conditions: amounts([...seat.texts(".tag"), ...ticked]) };
			});
		},
		check(rows, rolls, inFields) {
			assert.equal(rolls.length, 3);
			for (const [shot, { total, rollType, range, conditions }] of rows.length ? rolls.entries() : []) {
				const row = pick(rows, shot);
				if (row.text) assert.deepEqual([total, rollType.toLowerCase()], [row.total, row.rollType]);
				const fields = pick(inFields, shot);
				assert.deepEqual(Object.values(conditions).sort(), fields.conditions.sort());
				if (row.text || !Number.isNaN(fields.range)) {
					assert.deepEqual([range, total], [fields.range, fields.range + sum(fields.conditions)]);
				}
			}
			return rolls.map(roll => roll.total);
		},
	}));

test("DSA5 rolls what its button says, which is the row's total for one target and no better for several", t =>
	playAtRandom(t, {
		system: "dsa5",
		// With its own automation DSA5 remembers no vision level, so that a GM's new dialog can be compared.
		world: { scenes: [BRAWL], settings: { "dsa5.sightAutomationEnabled": true } },
		weapon: "Bow",
		statuses: [[], ["invisible"], ["prone"]],
		edits: {
			chooseOption: choose('[name="distance"], [name="vision"]'),
			tickIntoMelee: ({ player }) => player.click(player.field("combatTurmoil")),
			untick: ({ player }, which) =>
				player.run(({ MouseEvent }) =>
					pick(player.all("[multiple] option"), which)?.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }))
				),
		},
		roll: seat => seat.roll(),
		read(seat) {
			const chosen = name => seat.all(`[name="${name}"] option`).filter(option => option.selected);
			const lists = ["vision", "situationalModifiers", "size", "targetMovement", "shooterMovement"];
			const values = lists.flatMap(chosen).map(option => Number(option.value));
			const intoMelee = seat.field("combatTurmoil").checked ? -2 : 0;
			const inFields = 12 + Number(chosen("distance")[0].dataset.attack) + sum(values) + intoMelee;
			return { onButton: numberIn(seat.texts('[data-action="roll"]')[0]), inFields };
		},
		check(rows, [{ value }], { onButton, inFields }) {
			assert.deepEqual([value, value], [onButton, Math.max(1, inFields)]);
			const shown = rated(rows).map(row => Math.max(1, /critical/.test(row.text) ? 1 : 12 + row.total));
			if (shown.length === 1) assert.equal(value, shown[0]);
			assert.ok(shown.every(one => value <= one));
			return value > 1 ? rows.map(() => value - 12) : undefined; // at 1, the dice do not tell the total
		},
	}));

test("Mongoose Traveller rolls the worst row's total", t =>
	playAtRandom(t, {
		system: "mgt2e",
		world: { scenes: [rangeScene({ walls: [CRATE] })], combats: FIGHT },
		weapon: "Pistol",
		statuses: [[], ["invisible"], ["prone"]],
		edits: { chooseBand: choose('[name="difficulty"]') },
		roll: seat => seat.roll(),
		check(rows, [{ dm, range }]) {
			if (rated(rows).length) assert.equal(dm + range, worstOf(rated(rows)));
			return rows.map(() => dm + range);
		},
	}));

test("D&D 5e gives each target its row's total, by the formula and the card, and the worst row's dice", t =>
	playAtRandom(t, {
		system: "dnd5e",
		world: { scenes: [yard({ walls: [crate([2000, 0, 2000, 700])] })] },
		weapon: "Shortbow",
		statuses: [[], ["coverHalf"], ["coverThreeQuarters"], ["blind"], ["invisible"], ["prone"], ["restrained"]],
		edits: { untick: ({ player }, which) => player.run(() => pick(player.all(":checked"), which)?.click()) },
		async roll(seat) {
			await seat.click(seat.find(".dialog-buttons [autofocus]"));
			return seat.takeRolls();
		},
		/** What each row's boxes add up to; undefined where a status, which has no box, gives cover. */
		read: seat =>
			seat.rows.map(row => {
				const ticked = seat.all(":checked", row).map(box => numberIn(`${box.parentNode.textContent} 0`));
				return /game system/.test(row.textContent) ? undefined : sum(ticked);
			}),
		check(rows, [{ parts, mode, card }], ticked) {
			const inFormula = parts.reduce((sum, part) => sum + numberIn(part), 0);
			const totals = card.length ? card.map(([, armourClass]) => inFormula - (armourClass - 10)) : [inFormula];
			if (!rated(rows).length) return totals;
			assert.deepEqual(
				totals,
				rows.map(row => row.total)
			);
			assert.deepEqual(
				totals,
				ticked.map((inBoxes, at) => inBoxes ?? totals[at])
			);
			const worst = ["disadvantage", "normal", "advantage"].find(type => rows.some(row => row.rollType === type));
			assert.equal(mode, worst);
			return totals;
		},
	}));
