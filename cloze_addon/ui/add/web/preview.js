// Draws a page of the preview from the values that sources/text/preview give.
"use strict";

const LONGEST_UNFOLDED = 200;
let takesPicks = true;

function send(message) {
  pycmd(JSON.stringify(message));
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// The page is one stop for Tab. Up and Down move between these, and the name outlasts a redraw.
function focusStop(node, name) {
  node.tabIndex = -1;
  node.dataset.name = name;
  return node;
}

const focusStops = () => [...document.querySelectorAll("[data-name]:not(:disabled)")];
let focusedName = null;

function makeTabStop(target) {
  focusStops().forEach((stop) => (stop.tabIndex = stop === target ? 0 : -1));
}

function tickBox(unit, notes, name, label) {
  const open = notes.filter((note) => !note.locked);
  const box = focusStop(element("input", ""), `${unit}/${name}`);
  box.type = "checkbox";
  box.setAttribute("aria-label", label);
  box.disabled = !open.length || !takesPicks;
  box.hidden = !takesPicks;
  box.checked = open.every((note) => note.ticked);
  box.indeterminate = !box.checked && open.some((note) => note.ticked);
  box.addEventListener("change", () => {
    send({ do: "tick", unit, keys: open.map((note) => note.key), ticked: box.checked });
  });
  return box;
}

// A glossary would otherwise take up a screen for every card.
function folded(html) {
  const nodes = inertNodes(html);
  const text = nodes.textContent.trim();
  if (text.length <= LONGEST_UNFOLDED) {
    return nodes;
  }
  const start = [...text].slice(0, LONGEST_UNFOLDED / 2).join("");
  const details = element("details", "", element("summary", "", `${start}…`));
  details.addEventListener("toggle", () => details.append(nodes), { once: true });
  return details;
}

function face(side, parts, direction) {
  const node = element("div", side);
  for (const [name, html] of Object.entries(parts).filter(([, html]) => html)) {
    const part = element("div", name, name === "extra" ? folded(html) : inertNodes(html));
    part.dir = ["text", "context"].includes(name) ? direction : "auto";
    node.append(part);
  }
  return node;
}

function buildCards(note) {
  const { title, prompt, context, extra, typeIn } = note.cues;
  const cards = element("div", "cards");
  const answerBox = typeIn && "type the answer";
  for (const [front, back] of note.cards) {
    cards.append(
      face("front", { title, prompt, context, text: front, "type-in": answerBox }, note.direction),
      face("back", { text: back, extra }, note.direction),
    );
  }
  const language = cards.querySelector("span[lang][dir]:empty")?.lang ?? "";
  cards.querySelectorAll(".text, .context").forEach((part) => (part.lang = language));
  for (const kind of ["warning", "remark"].filter((kind) => note[kind])) {
    cards.append(element("div", kind, note[kind]));
  }
  return cards;
}

function buildNote(unit, note) {
  const cards = buildCards(note);
  const box = tickBox(unit, [note], note.key, cards.querySelector(".back").textContent);
  const label = element("label", note.ticked && !note.locked ? "note" : "note off", box, cards);
  label.dataset.key = note.key;
  return label;
}

function buildSection({ unit, strip, direction, remark, sizes }) {
  const section = element("section", "");
  section.dataset.unit = unit;
  if (strip.length && takesPicks) {
    section.append(Object.assign(buildStrip(unit, strip), { dir: direction }));
  }
  if (remark) {
    section.append(element("div", "blankless", remark));
  }
  for (const { label, notes } of sizes) {
    if (label) {
      section.append(element("label", "size", tickBox(unit, notes, label, label), label));
    }
    section.append(...notes.map((note) => buildNote(unit, note)));
  }
  return section;
}

function buildNotice({ index, kind, text, items, actions }) {
  let body = element("span", "", text);
  if (items.length) {
    const list = element("ul", "", ...items.map((item) => element("li", "", item)));
    body = element("details", "", focusStop(element("summary", "", text), kind), list);
    body.open = items.length <= 3;
  }
  const notice = element("div", `notice ${kind}`, body);
  notice.setAttribute("role", kind === "error" ? "alert" : "status");
  for (const [action, label] of actions) {
    const button = focusStop(element("button", action, label), `${kind}/${action}`);
    button.addEventListener("click", () => send({ do: action, notice: index }));
    notice.append(button);
  }
  return notice;
}

function reveal([unit, key]) {
  const section = document.querySelector(`section[data-unit="${unit}"]`);
  const node = key ? section.querySelector(`[data-key="${key}"]`) : section;
  document.querySelector(".revealed")?.classList.remove("revealed");
  node.classList.add("revealed");
  node.scrollIntoView({ block: "nearest" });
}

// Builds only what has changed, which keeps the scroll position and typeset formulas.
function redraw(parent, values, build) {
  const fresh = [];
  values.forEach((value, index) => {
    const old = parent.children[index];
    const json = JSON.stringify(value);
    if (old?.drawnFrom !== json) {
      const node = Object.assign(build(value), { drawnFrom: json });
      old ? old.replaceWith(node) : parent.append(node);
      fresh.push(node);
    }
  });
  [...parent.children].slice(values.length).forEach((node) => node.remove());
  return fresh;
}

function loadScript(path) {
  return new Promise((onload, onerror) => {
    const script = element("script", "");
    document.head.append(Object.assign(script, { src: `/_anki/js/${path}`, onload, onerror }));
  });
}

// MathJax takes longer to load than all the rest, and most texts have no formula.
let typesetting = null;

function typeset(nodes) {
  const withFormulas = nodes.filter((node) => /\\[([]/.test(node.textContent));
  if (withFormulas.length) {
    typesetting ??= loadScript("mathjax.js")
      .then(() => loadScript("vendor/mathjax/tex-chtml-full.js"))
      .then(() => MathJax.startup.promise);
    typesetting = typesetting
      .then(() => {
        MathJax.typesetClear();
        return MathJax.typesetPromise(withFormulas);
      })
      .catch((error) => console.log(`MathJax: ${error}`));
  }
}

function showPage({ notices, sections, help, toTop, ...page }) {
  takesPicks = page.takesPicks;
  const hadFocus = document.activeElement !== document.body;
  const scrolled = toTop ? 0 : scrollY;
  redraw(document.getElementById("notices"), notices, buildNotice);
  typeset(redraw(document.getElementById("sections"), sections, buildSection));
  document.getElementById("help").textContent = help;
  document.body.classList.toggle("empty", !sections.length);
  const stops = focusStops();
  const current = stops.find((stop) => stop.dataset.name === focusedName) ?? stops[0];
  makeTabStop(current);
  if (hadFocus) {
    current?.focus({ preventScroll: true });
  }
  scrollTo(0, scrolled);
}

function showNote(note) {
  const build = () => element("section", "", element("div", "note", buildCards(note)));
  typeset(redraw(document.getElementById("sections"), [note], build));
}

document.addEventListener("focusin", ({ target }) => {
  if (target.dataset.name) {
    focusedName = target.dataset.name;
    makeTabStop(target);
  }
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const stops = focusStops();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
    event.preventDefault();
  }
});

// A formula can hold a link.
for (const click of ["click", "auxclick"]) {
  document.addEventListener(click, (event) => event.target.closest("a") && event.preventDefault());
}
