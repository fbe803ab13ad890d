// The page of `hexpress watch`. An author's words reach it only as textContent, or inside pictures.

const $ = (id) => document.getElementById(id);
const ACTUAL = 96 / 25.4; // pixels to a millimetre
const AHEAD = 400; // pixels round the window that are fetched before they are scrolled to
const [desk, pages] = [$("desk"), $("pages")];
const kept = JSON.parse(sessionStorage.getItem("hexpress") ?? '{"views": {}}'); // the tab, and each tab's zoom and scroll
const flipped = new Set();
let state = { revision: 0 }; // the server's latest
let shown = { pages: [], warnings: [] }; // the tab on the desk
let fault = null; // why the wanted tab is not on the desk
let asked = 0;

const mm = (length) => `calc(${length} * var(--mm))`;
const view = () => kept.views[shown.tab];
const count = (number, word) => `${number} ${word}${number === 1 ? "" : "s"}`;

function box(element, [left, top, width, height]) {
  Object.assign(element.style, { left: mm(left), top: mm(top), width: mm(width), height: mm(height) });
  return element;
}

async function ask(url) {
  const response = await fetch(url);
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

// Pictures
//
// A pane is a page, or a piece that is turned over. It holds one picture, of its part in or near the window, and keeps
// it until the next is ready.

let round = 0; // counts the calls of `paint` that start afresh
let painting = false;

// The pixels of a pane within `reach` of the window, as [left, top, right, bottom] from its page's corner.
function visible(pane, reach) {
  const [page, own, open] = [pane.closest(".page"), pane, desk].map((element) => element.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.max(own[side], open[side] - reach));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.min(own[side], open[side] + reach));
  if (left >= right || top >= bottom) return null;
  const pixels = (length, whole) => Math.max(0, whole(length * devicePixelRatio));
  return [left - page.left, top - page.top, right - page.left, bottom - page.top].map((at, index) => pixels(at, index < 2 ? Math.floor : Math.ceil));
}

// The panes that lack some of what lies within `reach` of the window.
function lacking(reach) {
  const dpi = view().scale * devicePixelRatio * 25.4;
  return [...pages.querySelectorAll(".page, .piece[aria-pressed=true]")].filter((pane) => {
    const [area, { held }] = [visible(pane, reach), pane];
    const covers = () => area.every((at, index) => (index < 2 ? held.area[index] - at : at - held.area[index]) <= 1);
    return area && !(held?.edition === shown.edition && held.dpi === dpi && covers());
  });
}

async function fill(pane, reach) {
  const [page, { tab, edition }, perMm] = [pane.closest(".page"), shown, view().scale * devicePixelRatio];
  const held = (pane.held = { edition, dpi: perMm * 25.4, area: visible(pane, reach) });
  const [left, top, right, bottom] = held.area;
  const query = new URLSearchParams({ edition, dpi: held.dpi, left, top, width: right - left, height: bottom - top });
  const image = Object.assign(new Image(), { alt: pane === page ? `Page ${+page.dataset.index + 1} of the ${tab}` : "", draggable: false });
  try {
    const response = await ask(`tab/${tab}/${page.dataset.index}/${pane === page ? "front" : "back"}.png?${query}`);
    image.src = URL.createObjectURL(await response.blob());
    await image.decode();
  } catch (error) {
    // Any other failure is of an edition that has gone, or of a server that has.
    if (error.status === 500 && pane.held === held) fault = error.message;
    return report();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  if (pane.held !== held) return;
  const [x, y] = pane.corner ?? [0, 0];
  pane.querySelector(":scope > img")?.remove();
  pane.prepend(box(image, [left / perMm - x, top / perMm - y, (right - left) / perMm, (bottom - top) / perMm]));
  pane.dataset.edition = edition;
}

// Fetches what the window lacks, and after a pause what lies round it. A new save starts `afresh`, and waits for nothing.
async function paint(afresh) {
  if (!view() || (painting && !afresh)) return;
  const mine = ++round;
  for (let rested = false; mine === round; ) {
    const [now, soon] = [lacking(0), lacking(AHEAD / 2)];
    painting = soon.length > 0;
    if (!painting) return;
    if (now.length) await Promise.all(now.map((pane) => fill(pane, rested ? AHEAD : 0)));
    else if (rested) await Promise.all(soon.map((pane) => fill(pane, AHEAD)));
    else rested = await new Promise((resume) => setTimeout(resume, 100, true));
  }
}

function piece([left, top, width, height, name, hasBack]) {
  const button = box(document.createElement("button"), [left, top, width, height]);
  Object.assign(button, { className: "piece", title: name, ariaLabel: name, corner: [left, top] });
  const key = `${shown.tab} ${name}`;
  if (hasBack) {
    button.ariaPressed = flipped.has(key);
    button.onclick = () => {
      if (!flipped.delete(key)) flipped.add(key);
      Object.assign(button, { ariaPressed: flipped.has(key), held: null }).replaceChildren();
      paint(true);
    };
  }
  return button;
}

async function show() {
  const tabs = state.edition?.tabs ?? [];
  const [tab, ticket] = [tabs.includes(kept.tab) ? kept.tab : tabs[0], ++asked];
  for (const button of $("tabs").children) {
    button.hidden = !tabs.includes(button.dataset.tab);
    button.ariaCurrent = button.dataset.tab === tab;
  }
  if (!tab || (tab === shown.tab && state.edition.number === shown.edition)) return;
  const about = await ask(`tab/${tab}`).then((response) => response.json()).catch((error) => ({ error: error.message }));
  if (ticket !== asked) return;
  fault = about.error;
  if (!about.error || (about.pages && tab !== shown.tab)) lay({ ...about, tab });
  report();
}

function lay(next) {
  const moved = next.tab !== shown.tab;
  shown = next;
  $("pointer").hidden = true;
  if (moved) pages.replaceChildren();
  while (pages.children.length > shown.pages.length) pages.lastChild.remove();
  shown.pages.forEach(({ width, height, spots }, index) => {
    const page = pages.children[index] ?? pages.appendChild(document.createElement("div"));
    page.className = "page";
    page.dataset.index = index;
    box(page, [0, 0, width, height]);
    page.querySelectorAll(".piece, .ring").forEach((old) => old.remove());
    page.append(...(spots.pieces ?? []).map(piece));
  });
  if (moved) {
    const { scale, left, top } = (kept.views[shown.tab] ??= { scale: fitting(), left: 0, top: 0 });
    setScale(scale);
    desk.scrollTo(left, top);
  }
  paint(true);
}

// Errors and the verdict

function report() {
  const error = state.error ?? fault;
  Object.assign($("error"), { hidden: !error, textContent: error ?? "" });
  $("verdict").textContent = "Not checked";
  $("verdict").dataset.level = "none";
  if (!state.edition || error) return;
  const { title, verdict, playing } = state.edition;
  const warnings = [...new Set([...state.edition.warnings, ...shown.warnings])];
  const doubts = verdict.warnings + warnings.length;
  const counts = [verdict.errors && count(verdict.errors, "error"), doubts && count(doubts, "warning")].filter(Boolean);
  document.title = `${title} – hexpress`;
  $("title").textContent = title;
  $("verdict").textContent = (counts.join(", ") || "Checks pass") + (playing ? " · simulating…" : "");
  $("verdict").dataset.level = verdict.errors ? "error" : doubts ? "warning" : "sound";
  $("warnings").textContent = warnings.join("\n\n");
  $("findings").textContent = verdict.text;
}

// Zoom and scroll

function fitting() {
  const { width, height } = shown.pages[0] ?? { width: 210, height: 297 };
  const across = (desk.clientWidth - 20) / (width + 10);
  return shown.tab === "map" ? Math.min(across, desk.clientHeight / (height + 10)) : Math.min(across, 1.3 * ACTUAL);
}

function setScale(scale) {
  view().scale = Math.min(Math.max(scale, 0.03 * ACTUAL), 8 * ACTUAL);
  pages.style.setProperty("--mm", `${view().scale}px`);
  $("actual").textContent = `${Math.round((100 * view().scale) / ACTUAL)}%`;
}

// Keeps the point of the paper under (x, y) where it is.
function zoom(to, x = innerWidth / 2, y = innerHeight / 2) {
  if (!pages.firstChild) return;
  const [before, old] = [pages.firstChild.getBoundingClientRect(), view().scale];
  setScale(to(old));
  const [after, growth] = [pages.firstChild.getBoundingClientRect(), view().scale / old];
  desk.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
  remember();
  paint();
}

function remember() {
  if (view()) Object.assign(view(), { left: desk.scrollLeft, top: desk.scrollTop });
  sessionStorage.setItem("hexpress", JSON.stringify(kept));
}

const zooms = { in: (scale) => scale * 1.25, out: (scale) => scale / 1.25, actual: () => ACTUAL, fit: fitting };
for (const [id, to] of Object.entries(zooms)) $(id).onclick = () => zoom(to);
onkeydown = (event) => {
  const id = { "+": "in", "=": "in", "-": "out", 1: "actual", 0: "fit" }[event.key];
  if (id && !event.ctrlKey && !event.metaKey) zoom(zooms[id]);
};
desk.onscroll = () => {
  remember();
  paint();
};
new ResizeObserver(() => paint()).observe(desk);
desk.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom((scale) => scale * Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200), event.clientX, event.clientY);
}, { passive: false });

// The hex under the pointer

function point(event) {
  const [page, { hexes, hex, pointy }] = [pages.firstChild, shown.pages[0]?.spots ?? {}];
  page?.querySelector(".ring")?.remove();
  $("pointer").hidden = true;
  if (!hexes || event.type === "pointerleave") return;
  const { left, top } = page.getBoundingClientRect();
  const [x, y] = [(event.clientX - left) / view().scale, (event.clientY - top) / view().scale];
  const turns = (first) => [0, 1, 2, 3, 4, 5].map((sixth) => ((first + 60 * sixth) * Math.PI) / 180);
  const sides = turns(pointy ? 0 : 30).map((angle) => [Math.cos(angle), Math.sin(angle)]);
  const found = hexes.find(([cx, cy]) => sides.every(([dx, dy]) => (x - cx) * dx + (y - cy) * dy <= hex / 2));
  if (!found) return;
  const [cx, cy, number, terrain] = found;
  Object.assign($("pointer"), { hidden: false, textContent: `${number} ${terrain}` });
  Object.assign($("pointer").style, { left: `${event.clientX + 14}px`, top: `${event.clientY + 18}px` });
  const [ring, outline] = ["svg", "polygon"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const corners = turns(pointy ? 30 : 0).map((angle) => [Math.cos(angle) / Math.sqrt(3), Math.sin(angle) / Math.sqrt(3)]);
  outline.setAttribute("points", corners.join(" "));
  ring.setAttribute("viewBox", "0 0 1 1");
  ring.classList.add("ring");
  ring.append(outline);
  page.append(box(ring, [cx, cy, hex, hex]));
}

desk.onpointerleave = point;
desk.onpointermove = (event) => {
  if (event.buttons === 1 && event.pointerType === "mouse") desk.scrollBy(-event.movementX, -event.movementY);
  point(event);
};

// The header, and the server

for (const button of $("tabs").children) {
  button.onclick = () => {
    kept.tab = button.dataset.tab;
    fault = null;
    remember();
    report();
    show();
  };
}
$("verdict").onclick = () => {
  $("report").hidden = !$("report").hidden;
  $("verdict").ariaExpanded = !$("report").hidden;
};

for (let lost = false; ; ) {
  try {
    state = await (await ask(`state?after=${lost ? 0 : state.revision}`)).json();
    // A new server numbers its editions afresh.
    if (lost) location.reload();
    show();
  } catch {
    lost = true;
    state.error = "The preview has stopped. Run `hexpress watch` again, and this page will follow.";
    await new Promise((resume) => setTimeout(resume, 500));
  }
  report();
}
