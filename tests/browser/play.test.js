// The Play tab, used as a player uses it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Player, randomFrom, seedDice } from "./player.js";
import { DESKTOP, PHONE, ROOT, TABLET, assertAccessible, chooseFiles, closeBrowserAfter, downloaded, folder, open, run, serve } from "./support.js";

closeBrowserAfter();

const CARDS = [path.join(ROOT, "tests/format-1/banners"), "--set", "turns.count=3"];
const STACKS = [path.join(ROOT, "tests/cases/checker/classic-soak-off"), "--set", "turns.count=3"];

/** Opens a game, and starts it with these players. */
async function sit(t, game, who, screen = DESKTOP) {
  const cwd = folder(t);
  const page = await open(t, await serve(t, cwd, "play", ...game), screen, seedDice);
  const player = new Player(page, screen.hasTouch);
  await player.start(who, game === STACKS);
  return { cwd, page, player };
}

/** Saves the game into `cwd`, and gives its file and its record. */
async function save({ cwd, page, player }) {
  const { name, bytes } = await downloaded(page, () => player.press("Save"));
  fs.writeFileSync(path.join(cwd, name), bytes);
  return { file: path.join(cwd, name), record: JSON.parse(bytes) };
}

/** Clicks at random until `isEnough` says so, or the game is over. There is always something to click, and never a fault. */
async function wander(player, random, isEnough = () => false) {
  for (let clicks = 0; ; clicks++) {
    const seen = await player.waitForTurn();
    assert.equal(seen.fault, null);
    if (seen.result || isEnough(seen)) return seen;
    assert.ok(clicks < 1000, "the game does not end");
    assert.ok(await player.pressAtRandom(seen, random), `nothing is offered at "${seen.prompt}"`);
  }
}

for (const [system, game, who, screen] of [
  ["margin", ["alder-ford"], ["person", "planner"], DESKTOP],
  ["banners", CARDS, ["planner", "person"], TABLET],
  ["classic", STACKS, ["person", "person"], PHONE],
]) {
  test(`a whole game of ${system} is played by clicking at random, with an undo, a reload and a save`, async (t) => {
    const table = await sit(t, game, who, screen);
    const { cwd, page, player } = table;
    const random = randomFrom(20);
    const before = await player.waitForTurn();
    await wander(player, random, (seen) => seen.canUndo);
    await player.press("Undo");
    const undone = await player.look();
    assert.deepEqual([undone.units, undone.log, undone.prompt], [before.units, before.log, before.prompt]);

    const midway = await wander(player, random, (seen) => seen.log !== before.log);
    assert.equal(midway.result, null);
    await assertAccessible(page);
    await page.reload();
    await page.locator(".play-counter").first().waitFor();
    const resumed = await player.waitForTurn();
    assert.deepEqual([resumed.units, resumed.log, resumed.prompt], [midway.units, midway.log, midway.prompt]);
    const part = await save(table);
    assert.equal(part.record.result, null);

    const end = await wander(player, random);
    const { file, record } = await save(table);
    assert.deepEqual(record.moves.slice(0, part.record.moves.length), part.record.moves);
    assert.deepEqual(record.players.map((seat) => seat.bot), who);
    const { margin, winner, grade } = JSON.parse(run(cwd, "replay", file, "--json"));
    assert.deepEqual({ margin, winner, grade }, record.result);
    assert.match(end.result.toLowerCase(), new RegExp(winner ?? "draw"));
    assert.match(await page.locator(".play-reason").textContent(), /(ended|because|took|entered) .*\. Rule \d/);
    await assertAccessible(page);
  });
}

test("the keyboard alone opens a stack, builds an attack at its odds, and is told the rule that it breaks", async (t) => {
  const { page, player } = await sit(t, STACKS, ["person", "person"]);
  const keys = async (...names) => {
    for (const name of names) {
      await page.keyboard.press(name);
      await player.idle();
    }
  };
  await keys("n", "ArrowRight", "Enter", "n", "n", "ArrowRight", "ArrowRight", "Enter", "Enter");
  assert.match((await player.look()).log, /r1 moved from 0203 to 0303\. r2 moved from 0103 to 0303\./);
  assert.equal(await page.locator(".play-stack button").count(), 2);
  assert.match((await player.look()).prompt, /those marked “!” will have to fight/);
  assert.ok((await page.locator(".play-badge.duty").count()) > 0);
  await keys("Enter");
  assert.match((await player.look()).refusal ?? (await page.locator(".play-voice").textContent()), /zone of control.*Rule 5\.2/);

  await keys("b", "Enter", "n", "ArrowRight", "Enter");
  assert.match(await page.locator(".play-odds").textContent(), /^4:1.*8 against 2.*DE.*67% 4\/6.*33% 2\/6/);
  await assertAccessible(page);
  await keys("u", "h");
  assert.match(await page.locator(".play-hint").textContent(), /Hint: Attack b\d with r\d/);
  assert.match(await page.locator(".play-barred").textContent(), /compulsory/);
  await page.locator(".play-barred button").press("Enter");
  await page.locator("#booklet .page").first().waitFor();
  await page.waitForFunction(() => {
    const [desk, pointer] = [".desk", ".pointer"].map((it) => document.querySelector(`#booklet ${it}`)?.getBoundingClientRect());
    return pointer && pointer.top >= desk.top && pointer.bottom < desk.top + desk.height / 2;
  });
  await keys("Enter");
  assert.match(await page.locator(".play-barred").innerText(), /compulsory/);
  assert.ok(await page.locator(".play").isVisible());
});

test("a card names the units that it would order, and a roll's button differs from the one that shows its odds", async (t) => {
  const { page, player } = await sit(t, CARDS, ["person", "planner"], TABLET);
  await player.waitForTurn();
  await player.pressHex(await page.locator(".play-counter").first().getAttribute("data-hex"));
  assert.match((await player.look()).refusal, /until you play a command card/);
  await player.press(page.locator(".play-tray button.able").first());
  assert.match(await page.locator(".play-reach").textContent(), /^With this card/);
  assert.equal((await page.locator(".play-hex.ready").count()) > 0, /in blue/.test(await page.locator(".play-reach").textContent()));
  for (let seen = await player.look(); !seen.offers.includes("Do not attack"); seen = await player.waitForTurn()) {
    assert.equal(seen.result, null);
    await player.press("Hint");
    await player.press("Do that");
  }
  await player.pressHex((await player.look()).attacks[0]);
  assert.match((await player.look()).offers[0], /^Roll \(\d di(c)?e\): (Shoot at|Attack) /);
  const [pass, odds] = await Promise.all([player.button("Do not attack"), page.locator(".play-odds").first()].map((it) => it.boundingBox()));
  assert.ok(pass.y < odds.y);
});

test("the score of each system is in view from the start", async (t) => {
  for (const [game, score] of [[["alder-ford"], /Margin for .*\s+[+−]?\d/], [CARDS, /Banners\s+0 of \d/], [["marengo"], /VP\s+\d/]]) {
    const { page } = await sit(t, game, ["person", "person"], TABLET);
    assert.match(await page.locator(".play-score").innerText(), score);
  }
});

test("two people at one screen never see each other's cards", async (t) => {
  const { page, player } = await sit(t, CARDS, ["person", "person"]);
  const faceUp = () => page.locator(".play-heap.of-cards").evaluateAll((all) => all.map((it) => it.ariaLabel));
  const first = (await player.look()).onward;
  assert.deepEqual(await faceUp(), []);
  await player.press(first);
  assert.deepEqual(await faceUp(), [first.replace("Show the cards", "Cards")]);
  const random = randomFrom(1);
  let seen = await player.look();
  for (; !seen.onward || seen.onward === first; seen = await player.look()) await (seen.onward ? player.press(first) : player.pressAtRandom(seen, random));
  assert.deepEqual(await faceUp(), []);
});

test("a record is watched and taken over, and one that does not fit leaves the game in progress", async (t) => {
  const { page, player } = await sit(t, ["alder-ford"], ["person", "planner"]);
  const mine = await wander(player, randomFrom(3), (seen) => seen.canUndo);
  const old = path.join(ROOT, "tests/format-1/built-in/games/alder-ford.json");
  const openRecord = async (file) => {
    await chooseFiles(page, () => player.button("Open").click(), file);
    await player.idle();
  };
  const record = JSON.parse(fs.readFileSync(old, "utf8"));
  const elsewhere = { ...record, scenario: { ...record.scenario, name: "alder-ford@1", fingerprint: "0" }, moves: ["move nobody to 0101"] };
  for (const [text, message] of [
    [JSON.stringify(record).slice(0, 200), /This is not a recorded game/],
    [JSON.stringify(elsewhere), /played in another edition, alder-ford@1, and its move 1 is not allowed here/],
  ]) {
    await openRecord(["game.json", text]);
    await page.locator("#notice", { hasText: message }).waitFor();
    await page.keyboard.press("Escape");
    assert.deepEqual((await player.look()).units, mine.units);
  }

  const cwd = folder(t);
  const report = JSON.parse(run(cwd, "check", "alder-ford", "--effort", "quick", "--games", "4", "--json"));
  const witness = path.join(cwd, report.simulation.outcomes.find((it) => it.witness).witness);
  await openRecord(witness);
  await player.button("Back to my game").waitFor();
  assert.equal((await player.look()).log, "");
  await player.press("Next move");
  const first = await player.look();
  await player.press("Next move");
  assert.ok((await player.look()).log.length > first.log.length);
  await player.press("Back");
  assert.deepEqual((await player.look()).units, first.units);
  await assertAccessible(page);
  await player.press("Back to my game");
  assert.deepEqual((await player.look()).units, mine.units);

  await openRecord(witness);
  await player.press("Next move");
  await player.press("Take over from here");
  await assertAccessible(page);
  await player.start(["person", "person"]);
  const taken = await player.look();
  assert.deepEqual([taken.units, taken.log, taken.offers.length > 0], [first.units, first.log, true]);
});

test("a bot's turn is stepped through a move at a time", async (t) => {
  const { page, player } = await sit(t, ["alder-ford"], ["planner", "planner"]);
  await player.press("Pause");
  const told = () => page.locator(".play-log p span").count();
  const before = await told();
  await player.press("Next move");
  await player.press("Next move");
  assert.equal(await told(), before + 2);
  await player.press("Run");
  await page.locator(".play-log p span").nth(before + 3).waitFor();
});

test("a game that an edit has spoilt says so, and goes on once the edit is taken back", async (t) => {
  const cwd = folder(t);
  run(cwd, "new", "mine", "--from", "alder-ford");
  const page = await open(t, await serve(t, cwd, "play", "mine"), DESKTOP, seedDice);
  const player = new Player(page);
  await player.start(["person", "person"]);
  const mine = await wander(player, randomFrom(3), (seen) => /moved from/.test(seen.log));
  const { record } = await save({ cwd, page, player });
  const [, unit] = record.moves.findLast((line) => line.startsWith("move ")).split(" ");
  const table = path.join(cwd, "mine/units.csv");
  const units = fs.readFileSync(table, "utf8");
  fs.writeFileSync(table, units.replace(new RegExp(`^${unit},`, "m"), "renamed,"));
  await page.locator("#notice", { hasText: /does not fit the scenario as it is now/ }).waitFor();
  await page.locator(".play-seating").waitFor();
  fs.writeFileSync(table, units);
  await page.locator(".play-seating").waitFor({ state: "detached" });
  await player.idle();
  assert.deepEqual((await player.look()).units, mine.units);
});
