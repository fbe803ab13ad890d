// The page of `hexpress watch`, `edit` and `play`, and of the single file. It holds no rule of any game.

import { App } from "./app.js";
import { embeddedLink } from "./engine/embedded.js";
import { serverLink } from "./engine/server.js";
import { playTab } from "./play/tab.js";
import { mount } from "./shell.js";
import { games, recall } from "./store.js";
import { checkTab } from "./tabs/check.js";
import { countersTab } from "./tabs/counters.js";
import { mapTab } from "./tabs/map.js";
import { bookletTab, cardsTab, tablesTab } from "./tabs/pages.js";
import { printTab } from "./tabs/print.js";
import { canStart, openFiles, openKept, startTab } from "./tabs/start.js";
import { textTab } from "./tabs/text.js";

/** Milliseconds between tries at a server that has gone. */
const RETRY = 500;

const has = (/** @type {string} */ part) => (/** @type {App} */ app) => Boolean(app.state.edition?.tabs.includes(part));
const isEditing = (/** @type {App} */ app) => app.isEditor && Boolean(app.state.name);

/** @type {Record<string, import("./shell.js").TabKind>} */
const TABS = {
  start: { label: "Start", isOffered: canStart, make: startTab },
  map: { label: "Map", isOffered: (app) => isEditing(app) || (app.purpose === "watch" && has("map")(app)), make: mapTab },
  counters: { label: "Counters", isOffered: (app) => isEditing(app) || has("counters")(app), make: countersTab },
  cards: { label: "Cards", isOffered: has("cards"), make: cardsTab },
  tables: { label: "Tables", isOffered: has("tables"), make: tablesTab },
  booklet: { label: "Rules", isOffered: (app) => isEditing(app) || has("booklet")(app), make: bookletTab },
  text: { label: "Text", isOffered: isEditing, make: textTab },
  check: { label: "Check", isOffered: (app) => app.purpose !== "play" && Boolean(app.state.name), make: checkTab },
  play: { label: "Play", isOffered: (app) => Boolean(app.state.edition?.playable), make: playTab },
  print: { label: "Print", isOffered: (app) => Boolean(app.state.name), make: printTab },
};

/**
 * Shows each change that the server hears of, for as long as the page is open.
 * @param {App} app
 */
async function follow(app) {
  for (;;) {
    try {
      const state = await app.ask("state", { after: app.lost ? 0 : Math.max(0, app.state.revision) });
      // A new server numbers its editions afresh.
      if (app.lost) return location.reload();
      app.take(state);
    } catch (error) {
      const gone = `Run \`hexpress ${app.purpose}\` again, and ${app.isEditor ? "open the address that it prints" : "this page will follow"}.`;
      app.lost = error instanceof Error && !(error instanceof TypeError) ? error.message : gone;
      app.changed();
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

/**
 * Opens the game that this window last had open, or else the latest that the browser has kept. After a crash it opens
 * none, since that game might only crash again.
 * @param {App} app
 */
async function resume(app) {
  const kept = await games.all().catch(() => null);
  const game = recall("crashed") ? undefined : (kept?.find(({ id }) => id === recall("game")) ?? kept?.[0]);
  recall("crashed", false);
  app.forgetful = !kept;
  await (game ? openKept(app, game) : app.take(await app.ask("state")));
}

async function boot() {
  const [engine, worker, game] = ["engine", "worker", "game"].map((id) => document.getElementById(`hexpress-${id}`)?.textContent);
  const published = JSON.parse(game ?? "null");
  const app = engine && worker ? new App(await embeddedLink(engine, worker), published ? "published" : "file") : new App(serverLink, "server");
  if (app.home === "server") {
    addEventListener("hashchange", () => location.reload());
    follow(app);
  } else await (published ? app.start(published) : resume(app));
  const scenario = recall("scenario");
  if (app.state.edition?.scenarios?.some(({ id }) => id === scenario)) await app.choose(String(scenario));
  app.catalogue = await app.ask("catalogue").catch(() => app.catalogue);
  mount(app, TABS, (files) => openFiles(app, files));
}

boot().catch((error) => {
  document.getElementById("loading")?.replaceChildren(`hexpress could not start in this browser, which may be too old (${error}).`);
});
