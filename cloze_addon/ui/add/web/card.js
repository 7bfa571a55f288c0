// The selected blank's card, in its note type's own styling.
"use strict";

// The unit, the note's key, and an offset in the sentence.
let selected = [];

function useStyling(css) {
  document.getElementById("styling").textContent = `@scope (.face) {\n${css}\n}`;
}

function select(unit, key, offset) {
  selected = [unit, key, offset];
  const filled = shownPage.sections.filter((section) => notesOf(section).length);
  const section = filled.find((each) => each.unit === unit) ?? filled[0];
  const notes = section ? notesOf(section) : [];
  const blankOf = (note) => note.numbers.find(([start, end]) => start <= offset && offset < end);
  const note = notes.find((each) => each.key === key) ?? notes.find(blankOf) ?? notes[0];
  const card = note?.cards.find((each) => each.number === blankOf(note)?.[2]) ?? note?.cards[0];
  showCard(card && { ...card, direction: note.direction });
}

function face(side, html, direction) {
  const night = document.body.classList.contains("nightMode") ? " nightMode night_mode" : "";
  const card = element("div", `card${night}`, inertNodes(html, { keepsClasses: true }));
  // The template's script would do this.
  const language = card.querySelector("span[lang][dir]:empty")?.lang ?? "";
  for (const part of card.querySelectorAll(".text, .context")) {
    Object.assign(part, { dir: direction, lang: language });
  }
  for (const sound of card.querySelectorAll(".play")) {
    sound.addEventListener("click", () => send({ do: "play", name: sound.title }));
  }
  // A film's picture is cut only when its card is added.
  for (const still of card.querySelectorAll("img.still")) {
    still.addEventListener("error", () => still.replaceWith(element("div", "remote", "picture")));
  }
  return element("div", `face ${side}`, card);
}

function showCard(card) {
  const build = ({ front, back, direction }) =>
    element("div", "faces", face("front", front, direction), face("back", back, direction));
  typeset(redraw(document.getElementById("card"), card ? [card] : [], build));
  for (const side of document.querySelectorAll(".face")) {
    side.querySelector(".cloze")?.scrollIntoView({ block: "nearest" });
  }
}

// For the plan window, which shows nothing but one note's first card.
function showNote({ cards, direction, styling }) {
  document.body.classList.add("only-card");
  useStyling(styling);
  showCard({ ...cards[0], direction });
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
        return MathJax.typesetPromise(withFormulas.filter((node) => node.isConnected));
      })
      .catch((error) => console.log(`MathJax: ${error}`));
  }
}
