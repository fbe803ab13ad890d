// Three ways to work the page, so that one test can do a job by mouse, by touch, or with the keyboard alone.

import assert from "node:assert/strict";

/** Waits for the map, and gives the name in its read-out. */
async function cursor(page) {
  return (await page.locator(".tab:not([hidden]) .readout").textContent()).split(" ")[0];
}

/** Where a hex is in the window, on a map of flat hexes numbered from 0101 that has been fitted to its window. */
export async function middleOf(page, name) {
  await page.locator("#map .page > img").waitFor();
  // The cursor's ring is the only thing that says where a hex lies, so the keyboard finds it first.
  await walkTo(page, name);
  // Walking scrolls, and all the hexes are in sight from the top.
  await page.locator("#map .desk").evaluate((desk) => desk.scrollTo(0, 0));
  const box = await page.locator("#map .ring").boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

async function walkTo(page, name) {
  const [column, row] = [Number(name.slice(0, 2)), Number(name.slice(2))];
  await page.locator("#map .desk").focus();
  for (let steps = 0, at = await cursor(page); at !== name; at = await cursor(page)) {
    const [right, down] = [column - Number(at.slice(0, 2)), row - Number(at.slice(2))];
    await page.keyboard.press(right > 0 ? "ArrowRight" : right < 0 ? "ArrowLeft" : down > 0 ? "ArrowDown" : "ArrowUp");
    assert.ok(++steps < 100, `the arrows do not reach ${name}`);
  }
}

/** Presses Tab until `target` has the focus. Arrows choose within a group of radio buttons. */
async function tabTo(page, target) {
  await target.waitFor();
  const whereabouts = () => target.evaluate((it) => {
    const now = document.activeElement;
    if (now === it) return "here";
    if (it.type === "radio" && now.name === it.name) return "ArrowDown";
    return now.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
  });
  for (let presses = 0, key = await whereabouts(); key !== "here"; key = await whereabouts()) {
    await page.keyboard.press(key);
    assert.ok(++presses < 200, `the keyboard does not reach ${target}`);
  }
}

/** `press` a control, `type` in a field, `choose` from a menu, and pick a `hex`. */
export function hands(page, way) {
  if (way === "keyboard") {
    return {
      async press(target) {
        await tabTo(page, target);
        await page.keyboard.press("Space");
      },
      async type(target, text) {
        await tabTo(page, target);
        await page.keyboard.press("Control+A");
        await page.keyboard.type(`${text}\n`);
      },
      async choose(target, label) {
        await tabTo(page, target);
        await page.keyboard.type(label.slice(0, 4));
      },
      async hex(name) {
        await page.locator("#map .page > img").waitFor();
        await tabTo(page, page.locator("#map .desk"));
        await walkTo(page, name);
        await page.keyboard.press("Enter");
      },
    };
  }
  const press = (target) => (way === "touch" ? target.tap() : target.click());
  return {
    press,
    async type(target, text) {
      await press(target);
      await target.fill(text);
      await page.keyboard.press("Enter");
    },
    choose: (target, label) => target.selectOption({ label }),
    async hex(name) {
      const { x, y } = await middleOf(page, name);
      await (way === "touch" ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    },
  };
}
