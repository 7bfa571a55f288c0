// The editor's selection as field HTML, or "" if there is none. One expression, for `eval`.
(() => {
  const active = document.activeElement;
  const holder = document.createElement("template").content.ownerDocument.createElement("div");

  const sourceView = active?.closest(".CodeMirror")?.CodeMirror;
  const selection = active?.shadowRoot?.getSelection();
  if (sourceView) {
    holder.innerHTML = sourceView.getSelection();
  } else if (selection?.rangeCount) {
    const range = selection.getRangeAt(0);
    let content = range.cloneContents();
    const needsItsParent = () => content.firstElementChild?.matches("li, td, th, tr, tbody, thead");
    // The range leaves out the tags that are around all of it.
    let around = range.commonAncestorContainer;
    for (; around && !range.collapsed && around.localName !== "anki-editable"; around = around.parentNode) {
      if (around instanceof Element && (getComputedStyle(around).display.match(/inline|ruby/) || around.localName === "pre" || needsItsParent())) {
        const wrapper = around.cloneNode(false);
        wrapper.append(content);
        content = new DocumentFragment();
        content.append(wrapper);
      }
    }
    holder.append(content);
  }

  holder.querySelectorAll("frame-start, frame-end").forEach((handle) => handle.remove());
  for (const formula of holder.querySelectorAll("anki-mathjax")) {
    const frame = formula.closest("anki-frame") ?? formula;
    const isBlock = [frame, formula].some((node) => node.getAttribute("block") === "true");
    // The editor keeps the TeX as HTML, with its line breaks and entities.
    const tex = formula.dataset.mathjax ?? formula.innerHTML;
    frame.outerHTML = isBlock ? `\\[${tex}\\]` : `\\(${tex}\\)`;
  }
  holder.querySelectorAll("anki-frame").forEach((frame) => frame.replaceWith(...frame.childNodes));
  return holder.textContent.trim() ? holder.innerHTML : "";
})();
