// The verdict: what arithmetic says at once, and what simulated games say when they are asked for.

import { h, quoting, render } from "../dom.js";
import { blob, download } from "../files.js";
import { button, choices, fold, problemList } from "../forms.js";
import { setting } from "./pages.js";

/** @typedef {import("../types.js").FullVerdict} FullVerdict */

/** @type {[string, string, string][]} */
const EFFORTS = [
  ["quick", "Quick", "Plays the plans that the scenario has. It takes seconds."],
  ["standard", "Thorough", "Also hunts for better plans. It takes minutes."],
  ["deep", "Deep", "Hunts longer, and asks stronger bots. It can take an hour."],
];

/**
 * @param {import("../app.js").App} app
 * @returns {import("../types.js").Tab}
 */
export function checkTab(app) {
  const element = h("section", { class: "reading" });
  let effort = "quick";
  /** @type {{ stop: AbortController, caption: string, share: number } | null} */
  let running = null;

  async function check() {
    const run = (running = { stop: new AbortController(), caption: "", share: 0 });
    show();
    try {
      await app.settled();
      const of = { edition: app.state.edition?.number, opening: app.openings };
      const verdict = await app.work("check", { effort }, run.stop.signal, (caption, share) => {
        Object.assign(run, { caption, share });
        if (!element.hidden) show();
      });
      if (verdict) app.checked = { verdict, ...of };
      if (verdict && element.hidden) app.say("The check is done.");
    } catch (error) {
      if (!run.stop.signal.aborted) app.fail(error, "The game could not be checked");
    } finally {
      running = null;
      app.changed();
    }
  }

  /** @param {FullVerdict} verdict */
  function evidence({ chart, pdf, report, games }) {
    const name = app.state.name ?? "game";
    const json = () => download(`${name}-report.json`, new Blob([report, "\n"]));
    const watch = (/** @type {FullVerdict["games"][number]} */ game) => button(game.name, () => app.open("play", { record: game.record }));
    return [
      chart && h("img", { class: "chart", alt: "A chart of how the games ended, by final margin. The full report has its figures.", src: `data:image/svg+xml,${encodeURIComponent(chart)}` }),
      h("p", { class: "actions", key: "files" },
        button("Download the report", () => download(`${name}-report.pdf`, blob(pdf))),
        button("Download its figures", json)),
      games.length > 0 && fold("Watch a game with each result or new plan", false, h("p", { class: "actions" }, games.map(watch))),
    ];
  }

  function show() {
    const { edition, error, loads, problems } = app.state;
    const last = app.checked?.opening === app.openings ? app.checked : null;
    const isOld = !loads || Boolean(last && last.edition !== edition?.number);
    const verdict = last?.verdict ?? edition?.verdict;
    const exact = !last && !verdict?.paragraphs?.length;
    const faults = [...problems, ...(loads && isOld ? (edition?.verdict.findings ?? []).filter(({ level }) => level === "error") : [])];
    render(element, h("div", { class: "column" },
      h("h2", {}, "Check"),
      faults.length > 0 && h("div", { class: "card", key: "faults" }, h("h3", {}, error ? "Mend these first" : "About the scenario"), problemList(faults, app.showLine)),
      edition?.playable && h("div", { class: "card", key: "run" },
        h("p", {}, "Bots play the game thousands of times under its printed rules, to see whether it is fair."),
        choices("How hard to look", effort, EFFORTS.map(([id, label]) => [id, label]), (id) => { effort = id; show(); }),
        h("p", { class: "aside" }, EFFORTS.find(([id]) => id === effort)?.[2]),
        h("p", { class: "progress" },
          running ? button("Stop", () => running?.stop.abort(), { key: "go" }) : button("Check the game", check, { key: "go", class: "primary", disabled: !loads }),
          running && [h("progress", { max: 1, value: running.share, "aria-label": "The check" }), h("span", {}, `${running.caption} ${Math.floor(100 * running.share)}%`)])),
      verdict && h("div", { id: "verdict", class: isOld ? "card old" : "card", key: "verdict" },
        h("h3", {}, isOld ? "An old verdict" : exact ? "What arithmetic shows" : "The verdict"),
        isOld && h("p", { class: "stale" }, "The game has changed since. Check it again."),
        h("div", { role: "status" }, (verdict.paragraphs ?? []).map((text, index) => h("p", { class: index ? null : "lead" }, quoting(text)))),
        exact && !verdict.errors && h("p", {}, edition?.playable ? "Nothing in the victory table is impossible. Only games can say whether it is fair." : "No fault was found. Bots cannot play this game, since its rules are its author's own."),
        problemList(verdict.findings),
        app.isEditor && app.outline.settings?.["victory.line"] !== undefined && h("div", { key: "line" },
          h("div", { class: "row narrow" }, setting(app, "Victory line", "victory.line", { type: "number", required: true })),
          h("p", { class: "aside" }, "The lead in points that counts as a draw. Moving it is a handicap; you can also change the units, the map or what objectives are worth.")),
        last && evidence(last.verdict),
        !edition?.playable && loads && (isOld || !last) && button("Make the report", check),
        fold("The full report", false, h("pre", { tabindex: 0, role: "group", "aria-label": "The full report" }, verdict.text)))));
  }

  return { element, show };
}
