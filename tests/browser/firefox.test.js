// The single file in Firefox, which Playwright drives only in a build of its own. FIREFOX names it, if it is not on the PATH.

import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { DESKTOP, FILE, NEEDS_FILE, onPath } from "./support.js";

const PROGRAM = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
const skip = NEEDS_FILE.skip || (!PROGRAM && !process.env.CI && "Firefox is not installed");

/** Has the page note each file that it hands over, since this driver does not report downloads from a `blob:` address. */
function noteDownloads() {
  const [blobs, make] = [new Map(), URL.createObjectURL];
  URL.createObjectURL = (blob) => {
    const address = make(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = async function () {
    document.body.dataset.downloaded = `${this.download} ${await blobs.get(this.href).slice(0, 4).text()}`;
  };
}

test("in Firefox a spreadsheet becomes counters, and a blank page a checked game that is kept and played", { skip }, async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: PROGRAM, defaultViewport: DESKTOP.viewport });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const shown = (selector) => page.waitForSelector(selector, { visible: true });
  const press = (name) => page.locator(`::-p-xpath(//*[self::button or self::label][normalize-space() = "${name}"])`).click();
  const units = (count) => page.waitForFunction((count) => document.querySelectorAll("[data-busy=false] .token").length === count, {}, count);
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  await page.goto(pathToFileURL(FILE).href);
  await shown(".listing");
  await page.evaluate(noteDownloads);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["Unit,Army,CS\nGuards,Red,6\n"], "army.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await shown('.piece[title="Guards"]');
  await press("Download the counter sheet");
  await shown('body[data-downloaded="army-counters.pdf %PDF"]');

  await press("Start");
  await press("Start a blank game");
  await shown("#map .page > img");
  await press("Units");
  await page.mouse.click(400, 300);
  await units(1);
  await press("Blue Army");
  await page.mouse.click(600, 300);
  await units(2);
  await press("Check");
  await press("Check the game");
  await shown(".chart");
  await press("Print");
  await press("Download the kit");
  await shown('body[data-downloaded="my-battle-kit.pdf %PDF"]');

  await page.reload();
  await press("Map");
  await units(2);
  assert.equal(await page.$eval("h1", (title) => title.textContent), "My battle");
  for (const name of ["Play", "Start the game", "Hint", "Do that"]) await press(name);
  await shown(".play-counter");
  assert.equal(await page.$("#notice, #lost"), null);
});
