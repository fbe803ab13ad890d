// What the browser tests share: the program, the single file, a browser, and a folder that goes with each test.
//
// HEXPRESS names the program (target/debug/hexpress), HEXPRESS_PAGE the single file (target/page/hexpress.html), and
// CHROMIUM the browser. Tests of the single file are skipped where it has not been built, unless CI is set. They want
// a program from `cargo build --release`: one that `cargo test` built is slow, and compresses its PDFs another way.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const PROGRAM = path.resolve(ROOT, process.env.HEXPRESS ?? "target/debug/hexpress");
export const FILE = path.resolve(ROOT, process.env.HEXPRESS_PAGE ?? "target/page/hexpress.html");
/** The options of a test that needs the single file. */
export const NEEDS_FILE = { skip: !process.env.CI && !fs.existsSync(FILE) && "run .ci/page to build hexpress.html" };

export const DESKTOP = { viewport: { width: 1400, height: 900 } };
export const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** The full path of a program on the PATH. */
export function onPath(name) {
  return process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

let browser;
/** The pages that axe is at work on. It tries styles of its own, which their policy refuses. */
const audited = new WeakSet();

/** Closes the shared browser after a file's tests. Each test file calls it once. */
export function closeBrowserAfter() {
  after(async () => (await browser)?.close());
}

/** An empty folder that goes when the test ends. */
export function folder(t) {
  const made = fs.mkdtempSync(path.join(os.tmpdir(), "hexpress-"));
  t.after(() => fs.rmSync(made, { recursive: true, force: true }));
  return made;
}

/** What the program prints, run in `cwd`. It must exit with 0. */
export function run(cwd, ...args) {
  return execFileSync(PROGRAM, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"], maxBuffer: 1 << 26 });
}

/** Starts `watch`, `edit` or `play` in `cwd`, until the test ends, and gives its address. */
export async function serve(t, cwd, ...args) {
  const server = spawn(PROGRAM, [...args, "--port", "0"], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [line] = await Promise.race([once(readline.createInterface(server.stdout), "line"), once(server, "exit")]);
  assert.match(String(line), /^http:/);
  return line;
}

/**
 * Opens an address or a file. A file has no network. The test fails if the page throws, breaks its own policy, or asks
 * for anything from elsewhere. `before` runs in the page first.
 */
export async function open(t, address, screen = DESKTOP, before = undefined) {
  const url = address.startsWith("http") ? new URL(address) : pathToFileURL(address);
  const context = await (await (browser ??= launch())).newContext({ ...screen, locale: "en-GB", offline: url.protocol === "file:" });
  const [page, faults] = [await context.newPage(), []];
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => !audited.has(page) && message.text().includes("Content Security Policy") && faults.push(message.text()));
  const home = url.protocol === "file:" ? url.href : url.origin;
  context.on("request", (request) => [home, "blob:", "data:"].some((ours) => request.url().startsWith(ours)) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  await page.goto(url.href);
  await page.locator("#loading").waitFor({ state: "detached" });
  return page;
}

/** Waits until every change has been made and kept. */
export function settled(page) {
  return page.locator("body[data-busy=false]").waitFor();
}

/** The name and bytes of the file that `action` downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

/** Gives `files` to the chooser that `action` opens. Each is a path, or a name and its contents. */
export async function chooseFiles(page, action, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
  await chooser.setFiles(files.map((file) => (Array.isArray(file) ? { name: file[0], mimeType: "", buffer: Buffer.from(file[1]) } : file)));
}

/** Fails on whatever axe finds serious or critical. */
export async function assertAccessible(page) {
  audited.add(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  audited.delete(page);
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`), []);
}
