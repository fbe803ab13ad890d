// Times the single file, as a user meets it: `node bench.js`. Each figure is the median of five tries.

import fs from "node:fs";

import { middleOf } from "./hands.js";
import { DESKTOP, FILE, downloaded, launch } from "./support.js";

const TRIES = 5;
const browser = await launch();
const times = {};

async function timed(name, action) {
  const start = performance.now();
  await action();
  (times[name] ??= []).push(performance.now() - start);
}

/** Milliseconds, by the page's own clock, from the next click until a hex is sketched and until its sketch gives way to the map. */
function nextPainting() {
  const layer = document.querySelector(".sketches");
  const frame = () => new Promise(requestAnimationFrame);
  window.painting = new Promise((resolve) => addEventListener("pointerup", resolve, { once: true })).then(async ({ timeStamp }) => {
    do await frame(); while (!layer.firstChild);
    const sketched = performance.now() - timeStamp;
    while (layer.firstChild) await frame();
    return [sketched, performance.now() - timeStamp];
  });
}

for (let count = 0; count < TRIES; count++) {
  const context = await browser.newContext({ ...DESKTOP, offline: true });
  const page = await context.newPage();
  const button = (name) => page.getByRole("button", { name, exact: true });
  context.setDefaultTimeout(300_000);
  await timed("opening the file, until Start can be used", async () => {
    await page.goto(`file://${FILE}`);
    await page.waitForFunction(() => document.querySelector(".listing"));
  });
  await timed("opening Toba-Fushimi, until its map is drawn", async () => {
    await page.getByRole("button", { name: "Toba-Fushimi" }).click();
    await page.waitForFunction(() => document.querySelector("#map .page > img"));
  });
  await page.getByRole("radio", { name: "Terrain" }).check();
  await page.locator(".palette img[src]").first().waitFor();
  for (const hex of ["1003", "1104", "1205"]) {
    const { x, y } = await middleOf(page, hex);
    await page.waitForTimeout(2000);
    await page.evaluate(nextPainting);
    await page.mouse.click(x, y);
    const [sketched, drawn] = await page.evaluate(() => window.painting);
    (times["a painted hex shows"] ??= []).push(sketched);
    (times["a painted hex is fully drawn"] ??= []).push(drawn);
  }
  await button("Print").click();
  await page.waitForTimeout(2000);
  await timed("the kit", () => downloaded(page, () => button("Download the kit").click()));
  await timed("every file of the kit", () => downloaded(page, () => button("Every file, zipped").click()));
  await button("Check").click();
  if (count === 0) await timed("a quick check (one try)", () => button("Check the game").click().then(() => page.locator(".chart").waitFor()));
  await context.close();
}
await browser.close();

console.log(`the file: ${(fs.statSync(FILE).size / 1e6).toFixed(1)} MB`);
for (const [name, all] of Object.entries(times)) console.log(`${name}: ${Math.round(all.sort((a, b) => a - b)[all.length >> 1])} ms`);
