// The single file: the same results as the command line, work that is kept, and a published game.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { hands } from "./hands.js";
import { Player } from "./player.js";
import { DESKTOP, FILE, NEEDS_FILE, chooseFiles, closeBrowserAfter, downloaded, folder, open, run, settled } from "./support.js";

closeBrowserAfter();

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function shipped(t, title, before) {
  const page = await open(t, FILE, DESKTOP, before);
  await page.getByRole("button", { name: title }).click();
  await button(page, "Undo").waitFor();
  return page;
}

test("each shipped game's PDFs and quick report are the command line's", NEEDS_FILE, async (t) => {
  const cwd = folder(t);
  for (const { name, about } of JSON.parse(run(cwd, "list", "--json")).scenarios) {
    await t.test(name, async (t) => {
      const page = await shipped(t, about.split(/: | \(/)[0]);
      await button(page, "Print").click();
      const zip = await downloaded(page, () => button(page, "Every file, zipped").click());
      run(cwd, "build", name, "--games", "0", "--out", name);
      // A PDF is stored in the zip file as it is.
      const pdfs = fs.readdirSync(path.join(cwd, name)).filter((file) => file.endsWith(".pdf"));
      assert.ok(pdfs.includes("kit.pdf"));
      assert.deepEqual(pdfs.filter((file) => !zip.bytes.includes(fs.readFileSync(path.join(cwd, name, file)))), []);

      await button(page, "Check").click();
      const picker = page.getByLabel("Scenario", { exact: true });
      const scenario = (await picker.count()) ? ["--scenario-id", await picker.inputValue()] : [];
      // A game that bots do not play has only the exact checks.
      await button(page, name === "boshin-skirmish" ? "Make the report" : "Check the game").click();
      const theirs = run(cwd, "check", name, ...scenario, "--effort", "quick", "--out", "evidence", "--json");
      await button(page, "Download its figures").waitFor({ timeout: 600_000 });
      const ours = await downloaded(page, () => button(page, "Download its figures").click());
      // Only the command writes its witnesses to files.
      assert.equal(ours.bytes.toString(), theirs.replace(/"witness": ".*"/g, '"witness": null'));
    });
  }
});

test("work outlasts a reload, and starting another game loses none", NEEDS_FILE, async (t) => {
  const page = await shipped(t, "Alder Ford");
  await page.getByRole("radio", { name: "Terrain" }).check();
  await hands(page, "mouse").hex("0101");
  await settled(page);
  await button(page, "Start").click();
  await button(page, "Start a blank game").click();
  await page.getByRole("heading", { name: "My battle" }).waitFor();
  await page.getByRole("radio", { name: "Select" }).waitFor();
  await page.reload();
  await page.getByRole("heading", { name: "My battle" }).waitFor();
  await button(page, "Start").click();
  await page.getByRole("button", { name: /Alder Ford\s*Saved/ }).click();
  await button(page, "Text").click();
  await page.waitForFunction(() => document.querySelector("textarea").value.includes('"""\nw . w w . . . h h .'));
});

test("after a crash the page opens on Start, where the work can still be downloaded", NEEDS_FILE, async (t) => {
  const page = await shipped(t, "Alder Ford");
  await page.locator("#map .page > img").waitFor();
  await page.evaluate(() => {
    Worker.prototype.postMessage = function ({ id }) {
      this.onmessage({ data: { id, crash: "RuntimeError: unreachable" } });
    };
  });
  await button(page, "Counters").click();
  await page.locator("#lost").waitFor();
  await page.reload();
  const { name, bytes } = await downloaded(page, () => button(page, "Download").click());
  assert.deepEqual([name, bytes.includes("scenario.toml"), await page.locator("h1").textContent()], ["alder-ford.zip", true, "hexpress"]);
});

test("a browser that keeps nothing is told of, and the page still works", NEEDS_FILE, async (t) => {
  const page = await shipped(t, "Alder Ford", () => {
    indexedDB.open = () => { throw new DOMException("no", "SecurityError"); };
  });
  await page.getByText("This browser will not keep your work").waitFor();
  await button(page, "Print").click();
  assert.equal((await downloaded(page, () => button(page, "Save the scenario").click())).name, "alder-ford.zip");
});

test("a check shows its progress, leaves the page free, stops, and is marked once it is old", NEEDS_FILE, async (t) => {
  const page = await shipped(t, "Alder Ford");
  await button(page, "Check").click();
  await page.getByRole("radio", { name: "Deep" }).check();
  await button(page, "Check the game").click();
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  await button(page, "Counters").click();
  await page.locator("#counters .page > img").waitFor();
  await button(page, "Check").click();
  await button(page, "Stop").click();
  await page.getByRole("radio", { name: "Quick" }).check();
  await button(page, "Check the game").click();
  await page.getByRole("heading", { name: "The verdict" }).waitFor();
  await hands(page, "mouse").type(page.getByLabel("Victory line"), "-7");
  await page.getByRole("heading", { name: "An old verdict" }).waitFor();
});

test("a press set and a VASSAL module are the command line's", NEEDS_FILE, async (t) => {
  const [cwd, page] = [folder(t), await shipped(t, "Alder Ford")];
  await button(page, "Print").click();
  const press = await downloaded(page, () => button(page, "Download the press set").click());
  run(cwd, "build", "alder-ford", "--games", "0", "--profile", "press", "--out", "press");
  assert.ok(press.bytes.includes(fs.readFileSync(path.join(cwd, "press/counters.pdf"))));
  const module = await downloaded(page, () => button(page, "Download a VASSAL module").click());
  assert.ok(module.name === "alder-ford.vmod" && module.bytes.includes("buildFile.xml"));
});

test("a file that is no game is refused by name, and the open game stays", NEEDS_FILE, async (t) => {
  const page = await shipped(t, "Alder Ford");
  await button(page, "Start").click();
  await chooseFiles(page, () => button(page, "Open files").click(), ["broken.zip", "PK not really"]);
  assert.match(await page.locator("#notice").textContent(), /zip file cannot be read.*broken\.zip/);
  await page.keyboard.press("Escape");
  assert.deepEqual([await page.locator("#notice").count(), await page.locator("h1").textContent()], [0, "Alder Ford"]);
});

test("a published game can be played and printed, and not edited", NEEDS_FILE, async (t) => {
  const cwd = folder(t);
  run(cwd, "export", "alder-ford", "--to", "web", "--page", FILE, "--set", "title=Ford </script> <i>Two", "--out", ".");
  const editor = await shipped(t, "Alder Ford");
  await button(editor, "Print").click();
  fs.writeFileSync(path.join(cwd, "own.html"), (await downloaded(editor, () => button(editor, "Download a web page").click())).bytes);
  for (const [file, title] of [["alder-ford.html", "Ford </script> <i>Two"], ["own.html", "Alder Ford"]]) {
    const page = await open(t, path.join(cwd, file));
    assert.equal(await page.locator("h1").textContent(), title);
    assert.deepEqual(await page.locator("nav button").allTextContents(), ["Play", "Counters", "Tables", "Rules", "Print"]);
    const player = new Player(page);
    await player.start(["person", "planner"]);
    const before = await player.waitForTurn();
    await player.press("Hint");
    await player.press("Do that");
    const after = await player.waitForTurn();
    assert.notEqual(after.log, before.log);
    await page.reload();
    await page.locator(".play-counter").first().waitFor();
    assert.equal((await player.waitForTurn()).log, after.log);
    await button(page, "Print").click();
    assert.ok((await downloaded(page, () => button(page, "Download the kit").click())).bytes.includes("%PDF"));
  }
});
