// How quickly the Play tab answers in the single file. It prints a table for docs/benchmarks.md.
//
//   node bench-play.js [--served] [--turns N] [GAME...]
//
// A person follows the hints for N turns (4) against each bot. A time runs from the click to the frame that shows its
// answer. A bot's turn is all its thinking in one turn of the game. `--served` measures `hexpress play` instead.

import os from "node:os";
import { parseArgs } from "node:util";

import { Player, seedDice } from "./player.js";
import { DESKTOP, FILE, open, serve } from "./support.js";

const options = { served: { type: "boolean" }, turns: { type: "string", default: "4" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const games = positionals.length > 0 ? positionals : ["toba-fushimi", "second-uji", "marengo", "velgorod"];

/** Notes how long each click takes to be answered. It runs in the page. */
function timeClicks() {
  const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const answered = async (since) => {
    do await frame();
    while (document.querySelector(".play").dataset.busy === "true");
    return performance.now() - since;
  };
  addEventListener("click", (event) => (window.answer = answered(event.timeStamp)), true);
}

async function openGame(t, game) {
  if (values.served) return open(t, await serve(t, os.tmpdir(), "play", game), DESKTOP, seedDice);
  const page = await open(t, FILE, DESKTOP, seedDice);
  await page.locator("button.listing", { hasText: new RegExp(game.replaceAll("-", "."), "i") }).first().click();
  await page.getByRole("navigation").getByRole("button", { name: "Play" }).click();
  return page;
}

/** The milliseconds of starting, of each click, and of each of the bot's turns. */
async function measure(page, bot) {
  const [player, clicks, turns] = [new Player(page), [], new Map()];
  const timed = async (action) => {
    await action;
    return page.evaluate(() => window.answer);
  };
  await page.evaluate(timeClicks);
  const start = await timed(player.start(["person", bot], true));
  for (;;) {
    await player.idle();
    const turn = Number((await page.locator(".play-turn b").textContent()).split(" ")[1]);
    const seen = await player.look();
    if (seen.fault) throw new Error(seen.fault);
    if (seen.result || turn > Number(values.turns)) return { start, clicks, turns: [...turns.values()] };
    if (seen.onward) {
      // Until it is paused the bot thinks unasked, so its first turn is not timed.
      const isRunning = await player.button("Pause").count();
      const time = await timed(player.press(isRunning ? "Next move" : seen.onward));
      if (!isRunning) turns.set(turn, (turns.get(turn) ?? 0) + time);
      continue;
    }
    if (seen.able.length > 0) clicks.push(await timed(player.press("Next unit")));
    await player.press("Hint");
    clicks.push(await timed(player.press("Do that")));
  }
}

const at = (times, share) => Math.round(times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))]);

console.log("| Game | Bot | Starting, with its best mix | Clicks | Median click | 95% of clicks | Slowest click | Its slowest turn |");
console.log("|---|---|--:|--:|--:|--:|--:|--:|");
let browser;
for (const game of games) {
  for (const bot of ["planner", "search"]) {
    const endings = [];
    const page = await openGame({ after: (ending) => endings.push(ending) }, game);
    browser = page.context().browser();
    try {
      const { start, clicks, turns } = await measure(page, bot);
      const times = [at(clicks, 0.5), at(clicks, 0.95), at(clicks, 1), at(turns, 1)].map((time) => `${time} ms`);
      console.log(`| \`${game}\` | \`${bot}\` | ${Math.round(start)} ms | ${clicks.length} | ${times.join(" | ")} |`);
    } finally {
      for (const ending of endings.reverse()) await ending();
    }
  }
}
await browser?.close();
