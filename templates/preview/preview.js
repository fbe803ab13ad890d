// The page of `hexpress watch`. An author's words reach it only as textContent, or inside pictures.

const $ = (id) => document.getElementById(id);
const ACTUAL = 96 / 25.4; // pixels to a millimetre
const [desk, pages] = [$("desk"), $("pages")];
const kept = JSON.parse(sessionStorage.getItem("hexpress") ?? '{"views": {}}'); // the tab, and each tab's zoom and scroll
const flipped = new Set();
let state = { revision: 0 }; // the server's latest
let shown = { pages: [], warnings: [] }; // the tab on the desk
let fault = null; // why the wanted tab is not on the desk
let asked = 0;

const mm = (length) => `calc(${length} * var(--mm))`;
const view = () => kept.views[shown.tab];
const picture = (index, face) => `tab/${shown.tab}/${index}/${face}.svg?edition=${shown.edition}`;
const count = (number, word) => `${number} ${word}${number === 1 ? "" : "s"}`;

function box(element, [left, top, width, height]) {
  Object.assign(element.style, { left: mm(left), top: mm(top), width: mm(width), height: mm(height) });
  return element;
}

async function ask(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Pictures

// A page is fetched only when it comes near the window, and keeps its old picture until the new one is ready.
const sight = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => paint(entry.target)),
  { root: desk, rootMargin: "50%" },
);

function paint(page) {
  const [source, edition] = [picture(page.dataset.index, "front"), shown.edition];
  if (page.dataset.source === source) return;
  page.dataset.source = source;
  const image = Object.assign(new Image(), { alt: `Page ${+page.dataset.index + 1} of the ${shown.tab}`, draggable: false });
  image.onload = () => {
    if (page.dataset.source !== source) return;
    page.querySelector(":scope > img")?.remove();
    page.prepend(image);
    page.dataset.edition = edition;
  };
  image.src = source;
}

function piece(index, [left, top, width, height, name, hasBack]) {
  const button = box(document.createElement("button"), [left, top, width, height]);
  Object.assign(button, { className: "piece", title: name, ariaLabel: name });
  const key = `${shown.tab} ${name}`;
  const turn = () => {
    const { width: across, height: down } = shown.pages[index];
    const back = () => Object.assign(box(new Image(), [-left, -top, across, down]), { src: picture(index, "back"), alt: "" });
    button.replaceChildren(...(flipped.has(key) ? [back()] : []));
    button.ariaPressed = flipped.has(key);
  };
  if (hasBack) {
    button.onclick = () => {
      if (!flipped.delete(key)) flipped.add(key);
      turn();
    };
    turn();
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
  const about = await ask(`tab/${tab}`).catch((error) => ({ error: error.message }));
  if (ticket !== asked) return;
  fault = about.error;
  if (!about.error || (about.pages && tab !== shown.tab)) lay({ ...about, tab });
  report();
}

function lay(next) {
  const moved = next.tab !== shown.tab;
  shown = next;
  sight.disconnect();
  $("pointer").hidden = true;
  if (moved) pages.replaceChildren();
  while (pages.children.length > shown.pages.length) pages.lastChild.remove();
  shown.pages.forEach(({ width, height, spots }, index) => {
    const page = pages.children[index] ?? pages.appendChild(document.createElement("div"));
    page.className = "page";
    page.dataset.index = index;
    box(page, [0, 0, width, height]);
    page.querySelectorAll(".piece, .ring").forEach((old) => old.remove());
    page.append(...(spots.pieces ?? []).map((spot) => piece(index, spot)));
  });
  if (moved) {
    const { scale, left, top } = (kept.views[shown.tab] ??= { scale: fitting(), left: 0, top: 0 });
    setScale(scale);
    desk.scrollTo(left, top);
  }
  if (shown.pages.length === 1) paint(pages.firstChild);
  for (const page of pages.children) sight.observe(page);
}

// Errors and the verdict

function report() {
  const error = state.error ?? fault;
  Object.assign($("error"), { hidden: !error, textContent: error ?? "" });
  $("verdict").textContent = "Not checked";
  $("verdict").dataset.level = "none";
  if (!state.edition || state.error) return;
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
desk.onscroll = remember;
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
    state = await ask(`state?after=${lost ? 0 : state.revision}`);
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
