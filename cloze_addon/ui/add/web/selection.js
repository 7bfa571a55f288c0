// The editor's selection as field HTML, or else the field with the focus, or else "";
// whether that is only a part of its field; and the note's tags.
// These are read here because the new editor's own copy lags behind typing.
(() => {
  // Nothing in this document runs or loads.
  const holder = document.implementation.createHTMLDocument().body;

  function copyRange(range, field) {
    holder.append(range.cloneContents());
    // The range leaves out the tags that are around all of it.
    let around = range.commonAncestorContainer;
    for (; around !== field; around = around.parentNode) {
      const isListOrTable = holder.firstElementChild?.matches("li, td, th, tr, tbody, thead");
      if (around instanceof Element && (isListOrTable || stylesText(around))) {
        const wrapper = holder.ownerDocument.importNode(around, false);
        wrapper.append(...holder.childNodes);
        holder.append(wrapper);
      }
    }
  }

  function stylesText(element) {
    return element.localName === "pre" || /inline|ruby/.test(getComputedStyle(element).display);
  }

  function spellFormulas() {
    holder.querySelectorAll("frame-start, frame-end").forEach((handle) => handle.remove());
    for (const formula of holder.querySelectorAll("anki-mathjax")) {
      const frame = formula.closest("anki-frame") ?? formula;
      const isBlock = [frame, formula].some((node) => node.getAttribute("block") === "true");
      // The editor keeps the TeX as HTML, with its line breaks and entities.
      const tex = formula.dataset.mathjax ?? formula.innerHTML;
      frame.outerHTML = isBlock ? `\\[${tex}\\]` : `\\(${tex}\\)`;
    }
    holder.querySelectorAll("anki-frame").forEach((left) => left.replaceWith(...left.childNodes));
  }

  const active = document.activeElement;
  const sourceView = active?.closest(".CodeMirror")?.CodeMirror;
  const field = active?.shadowRoot?.querySelector("anki-editable");
  let isPart = false;
  if (sourceView) {
    isPart = !["", sourceView.getValue().trim()].includes(sourceView.getSelection().trim());
    holder.innerHTML = sourceView.getSelection() || sourceView.getValue();
  } else if (field) {
    const selection = active.shadowRoot.getSelection();
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    if (range && !range.collapsed && field.contains(range.commonAncestorContainer)) {
      copyRange(range, field);
      isPart = range.toString().trim() !== field.textContent.trim();
    } else {
      holder.innerHTML = field.innerHTML;
    }
  }
  spellFormulas();
  // The editor spells "::" as one character.
  const tags = [...document.querySelectorAll("[data-addon-tag]")].map((tag) =>
    tag.dataset.addonTag.replaceAll("∷", "::"),
  );
  // Only the new editor has the deck chooser in its page.
  const deck = document.querySelector(".deck-chooser")?.textContent.trim() ?? "";
  return { html: holder.innerHTML, isPart, tags, deck };
})();
