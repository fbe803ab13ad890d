// The page under `hexpress watch` and `hexpress edit`, with another editor at work on the same files.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { middleOf } from "./hands.js";
import { DESKTOP, PHONE, ROOT, assertAccessible, closeBrowserAfter, folder, open, run, serve, settled } from "./support.js";

closeBrowserAfter();

async function served(t, command, screen = DESKTOP, ...flags) {
  const cwd = folder(t);
  run(cwd, "new", "mine");
  const page = await open(t, await serve(t, cwd, command, "mine", ...flags), screen);
  await page.locator("#map .page > img").waitFor();
  const read = (name = "scenario.toml") => fs.readFileSync(path.join(cwd, "mine", name), "utf8");
  const change = (old, now, name = "scenario.toml") => fs.writeFileSync(path.join(cwd, "mine", name), read(name).replace(old, now));
  return { page, read, change, button: (name) => page.getByRole("button", { name, exact: true }) };
}

/** A short digest of a picture on the page. */
function pixels(picture) {
  return picture.evaluate((image) => {
    const pen = new OffscreenCanvas(300, 300).getContext("2d");
    pen.drawImage(image, 0, 0, 300, 300);
    return pen.getImageData(0, 0, 300, 300).data.reduce((sum, byte) => (sum * 31 + byte) % 1000003);
  });
}

const scrolled = (page) => page.locator("#map .desk").evaluate((desk) => [desk.scrollLeft, desk.scrollTop]);

async function drag(page, from, ...points) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  for (const { x, y } of points) await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

test("watch follows an edit, an error and its mending, and keeps its place", async (t) => {
  const { page, change, button } = await served(t, "watch", DESKTOP, "--games", "4");
  const [picture, readout] = [page.locator("#map .page > img"), page.locator(".readout")];
  assert.deepEqual(await page.locator("nav button").allTextContents(), ["Map", "Counters", "Tables", "Rules", "Check", "Play", "Print"]);
  const woods = await middleOf(page, "0301");
  await page.mouse.move(woods.x, woods.y);
  assert.equal(await readout.textContent(), "0301 Woods");
  const before = await pixels(picture);
  change(". . w w . . . h h .", ". . m w . . . h h .");
  await readout.getByText("0301 Marsh").waitFor();
  while ((await pixels(picture)) === before) await page.waitForTimeout(50);

  for (let times = 0; times < 4; times++) await button("Zoom in").click();
  const place = await scrolled(page);
  change('kind = "road"', 'kind = "<b>raod</b>"');
  await page.locator("#error").getByText("<b>raod</b>").waitFor();
  assert.deepEqual([await picture.count(), await page.locator("b").count()], [1, 0]);
  await page.keyboard.press("Escape");
  await page.locator("#error").waitFor({ state: "detached" });
  await button("Check").click();
  await page.getByRole("heading", { name: "An old verdict" }).waitFor();

  change("<b>raod</b>", "track");
  change("Alder Ford", "Mended <i>Ford</i>");
  await page.locator("#verdict .lead").getByText("Mended <i>Ford</i>").waitFor();
  await button("Map").click();
  await page.waitForFunction(([left]) => document.querySelector("#map .desk").scrollLeft === left, place);
  assert.deepEqual(await scrolled(page), place);
});

test("the read-out follows the wheel and the arrows, which scroll", async (t) => {
  const { page, button } = await served(t, "watch", DESKTOP, "--games", "0");
  const readout = page.locator(".readout");
  for (let times = 0; times < 5; times++) await button("Zoom in").click();
  await page.locator("#map .desk").evaluate((desk) => desk.scrollTo(300, 0));
  await page.mouse.move(700, 400);
  const first = await readout.textContent();
  await page.mouse.wheel(0, 400);
  await page.waitForFunction((old) => ![old, ""].includes(document.querySelector(".readout").textContent), first);
  await page.locator("#map .desk").focus();
  await page.keyboard.press("ArrowRight");
  const [[left], second] = [await scrolled(page), await readout.textContent()];
  await page.keyboard.press("ArrowRight");
  assert.ok((await scrolled(page))[0] > left && (await readout.textContent()) !== second);
});

test("a counter has its name, turns at a click and not at a drag, and keeps the focus through a save", async (t) => {
  const { page, change, button } = await served(t, "watch", DESKTOP, "--games", "0");
  await button("Counters").click();
  const box = await button("Ashby").boundingBox();
  await drag(page, { x: box.x + 10, y: box.y + 10 }, { x: box.x + 40, y: box.y + 30 });
  assert.equal(await page.locator(".turned").count(), 0);
  await button("Ashby").click();
  await page.locator(".turned > img").waitFor();
  change("Ashby", "Ashford", "units.csv");
  await button("Ashford").waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Ashford");
  await assertAccessible(page);
});

test("on a phone a tap reads a hex out, and the report fits", async (t) => {
  const { page, button } = await served(t, "watch", PHONE, "--games", "4");
  const { x, y } = await middleOf(page, "0301");
  await page.keyboard.press("ArrowDown");
  await page.touchscreen.tap(x, y);
  await page.locator(".readout").getByText("0301 Woods").waitFor();
  await button("Check").tap();
  await page.locator("#verdict .lead").waitFor();
  await page.getByText("The full report").tap();
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.querySelector("#check").scrollWidth]), [390, 390]);
  await assertAccessible(page);
});

test("drags paint, draw roads and rivers and move units, and each is undone", async (t) => {
  const { page, read, button } = await served(t, "edit");
  const [original, tool] = [read(), (name) => page.getByRole("radio", { name, exact: true }).check()];
  const at = {};
  for (const name of ["0101", "0103", "0208", "0408", "0404", "0405", "0901", "0902", "0903"]) at[name] = await middleOf(page, name);
  await tool("Terrain");
  await drag(page, at["0101"], at["0103"]);
  assert.match(read(), /"""\nw \. w w.*\nw w w.*\nw \. \. /);
  await tool("Roads");
  await drag(page, at["0901"], at["0903"]);
  assert.match(read(), /kind = "road"\nhexes = \["0901", "0902", "0903"\]/);
  await tool("Rivers");
  // From one end to the other of the side that 0901 and 0902 share, and on down 0902's upper right side.
  const [height, y] = [at["0902"].y - at["0901"].y, (at["0902"].y + at["0901"].y) / 2];
  const corner = (right, down) => ({ x: at["0902"].x + (right * height) / Math.sqrt(3), y: y + down * height });
  await drag(page, corner(-0.5, 0), corner(0.5, 0), corner(1, 0.5));
  assert.match(read(), /kind = "river"\nbetween = \[\["0902", "0901"\], \["0902", "1001"\]\]/);
  await tool("Units");
  await drag(page, at["0404"], at["0405"]);
  assert.match(read(), /\[unit\.r1\]\nhex = "0405"/);

  await tool("Select");
  await page.mouse.click(at["0903"].x, at["0903"].y);
  await button("Remove Road").click();
  await settled(page);
  assert.doesNotMatch(read(), /"0903"\]/);
  for (let times = 0; times < 5; times++) await page.keyboard.press("Control+Z");
  await page.locator('button[aria-disabled="true"]', { hasText: "Undo" }).waitFor();
  assert.equal(read(), original);
});

test("a dropped crest goes to its side, and a dropped picture is traced over", async (t) => {
  const { page, read, button } = await served(t, "edit");
  const drop = async (target, name, bytes) => {
    const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
      const carried = new DataTransfer();
      carried.items.add(new File([new Uint8Array(bytes)], name));
      return carried;
    }, [name, [...bytes]]);
    await target.dispatchEvent("drop", { dataTransfer });
  };
  await drop(page.locator("#map .desk"), "sketch.png", fs.readFileSync(path.join(ROOT, "tests/references/period.png")));
  await page.locator("#map .layer image").waitFor();
  await page.getByLabel("Print it as the map's ground").click();
  await page.waitForFunction(() => document.querySelector("header [aria-disabled=false]"));
  assert.match(read(), /painting = "art\/sketch\.png"/);

  await button("Counters").click();
  const crest = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>throw 1</script><circle cx="4" cy="4" r="4"/></svg>';
  await drop(page.locator("[data-side=blue]"), "sun.svg", Buffer.from(crest));
  await page.waitForFunction(() => document.querySelector("[data-side=blue] select").value === "art/sun.svg");
  assert.equal(read("art/sun.svg"), crest);
});

test("typed text is saved with its errors at their lines, and never over another editor's change", async (t) => {
  const { page, read, change, button } = await served(t, "edit");
  const area = page.getByLabel("The file's text");
  await button("Text").click();
  await page.waitForFunction(() => document.querySelector("textarea").value);
  await area.fill(read().replace("count = 6", "cuont = 6"));
  await page.locator('.marks .error[data-line="9"]').waitFor();
  assert.match(read(), /cuont/);
  await assertAccessible(page);
  await button("Undo").click();
  await page.getByText("No errors.", { exact: true }).waitFor();
  await page.waitForFunction(() => !document.querySelector("textarea").value.includes("cuont"));

  // The other editor saves between a key and the pause after it.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await area.fill(read().replace("Alder Ford", "Mine"));
  change("Alder Ford", "Theirs");
  await page.clock.resume();
  await button("Take that version").waitFor();
  assert.match(read(), /title = "Theirs"/);
  await button("Keep mine instead").click();
  await page.getByRole("heading", { name: "Mine" }).waitFor();
  await button("Undo").click();
  await page.getByRole("heading", { name: "Theirs" }).waitFor();
});

test("without its key the editor's page says what to do", async (t) => {
  const cwd = folder(t);
  const page = await open(t, (await serve(t, cwd, "edit", "alder-ford")).replace(/#.*/, ""));
  assert.match(await page.locator("#lost").textContent(), /whole address/);
});
