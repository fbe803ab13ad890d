// A new user's two jobs, in each home of the page and by each way of working it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { hands } from "./hands.js";
import { DESKTOP, FILE, NEEDS_FILE, PHONE, assertAccessible, chooseFiles, closeBrowserAfter, downloaded, folder, open, run, serve, settled } from "./support.js";

closeBrowserAfter();

const ARMY = "Regiment;Nation;Wert;MP\nRoyal Scots;Britain;6;4\n<b>Picardie</b>;France;5;3\n";
const WAYS = [["mouse", DESKTOP], ["keyboard", DESKTOP], ["touch", PHONE], ["keyboard", PHONE]];

const pdfText = ({ bytes }) => execFileSync("pdftotext", ["-", "-"], { input: bytes, encoding: "utf8" });

for (const home of ["file", "edit"]) {
  for (const [way, screen] of WAYS) {
    const setting = `${home}, by ${way}, ${screen.viewport.width} wide`;
    const begin = async (t) => {
      const cwd = folder(t);
      const page = await open(t, home === "file" ? FILE : await serve(t, cwd, "edit", "mine"), screen);
      const button = (name) => page.getByRole("button", { name, exact: true });
      const field = (name) => page.locator(".tab:not([hidden])").getByLabel(name, { exact: true });
      // Once for each width is enough for axe, which is slow.
      const audit = () => home === "file" && way !== "keyboard" && assertAccessible(page);
      return { cwd, page, button, field, audit, ...hands(page, way) };
    };

    test(`a spreadsheet becomes a counter sheet (${setting})`, home === "file" ? NEEDS_FILE : {}, async (t) => {
      const { page, button, field, audit, press, type, choose } = await begin(t);
      await audit();
      await chooseFiles(page, () => press(button("Choose a spreadsheet")), ["army.csv", ARMY]);
      await choose(field("Read Wert as"), "Strength");
      await settled(page);
      await audit();
      await press(button("Royal Scots"));
      await type(field("Name"), "Scots Guards");
      await button("Scots Guards").waitFor();
      await press(field("Reprint this counter"));
      await audit();
      await press(button("Done"));

      const sheet = await downloaded(page, () => press(button("Download the counter sheet")));
      assert.equal(sheet.name, "army-counters.pdf");
      for (const printed of [/Scots\s+Guards/, /<b>Picardie/, /\b6\b/]) assert.match(pdfText(sheet), printed);
      assert.equal(await page.locator("b").count(), 0);
      const reprint = pdfText(await downloaded(page, () => press(button("Download 1 ticked counter"))));
      assert.deepEqual([/Guards/.test(reprint), /Picardie/.test(reprint)], [true, false]);
    });

    test(`a blank page becomes a checked, printed game (${setting})`, home === "file" ? NEEDS_FILE : {}, async (t) => {
      const { cwd, page, button, field, audit, press, type, hex } = await begin(t);
      const pick = (name) => press(page.getByRole("radio", { name, exact: true }));
      const place = async (...names) => {
        for (const name of names) await hex(name);
        await settled(page);
      };
      await press(button("Start a blank game"));
      await pick("Terrain");
      await place("0503");
      await audit();
      await pick("Roads");
      await place("0404", "0804");
      await pick("Rivers");
      await place("0601", "0608", "0608");
      await pick("Bridge");
      await place("0604", "0704");
      await pick("Objectives");
      await type(field("Name"), "Mill");
      await place("0704");
      await pick("Units");
      await place("0404", "0405");
      await pick("Blue Army");
      await place("0804", "0805");
      await audit();
      await press(button("Rules"));
      await type(field("Title"), "Mill Bridge");
      await type(field("Turns"), "3");
      await settled(page);
      await audit();

      await press(button("Check"));
      await press(button("Check the game"));
      await page.locator("#verdict .chart").waitFor();
      assert.match(await page.locator("#verdict .lead").textContent(), /^Mill Bridge .* Simulated games go \d+%/);
      await audit();
      await press(button("Print"));
      const kit = await downloaded(page, () => press(button("Download the kit")));
      assert.match(pdfText(kit), /Mill Bridge/);
      await audit();

      const zip = await downloaded(page, () => press(button("Save the scenario")));
      fs.writeFileSync(path.join(cwd, "saved.zip"), zip.bytes);
      run(cwd, "new", "saved", "--from", "saved.zip");
      const written = fs.readFileSync(path.join(cwd, "saved/scenario.toml"), "utf8");
      for (const line of [". . . . w . . . . . . .", 'hexes = ["0404", "0804"]', 'on = "left"', 'between = ["0604", "0704"]', 'name = "Mill"', "# the margin is counted"]) {
        assert.ok(written.includes(line), line);
      }
      assert.equal(written.match(/^side = "blue"\ntype/gm).length, 2);
      if (home === "edit") assert.equal(fs.readFileSync(path.join(cwd, "mine/scenario.toml"), "utf8"), written);
      run(cwd, "build", "saved.zip", "--games", "0", "--only", "kit", "--out", "kit");
      assert.equal(pdfText({ bytes: fs.readFileSync(path.join(cwd, "kit/kit.pdf")) }), pdfText(kit));
    });
  }
}
