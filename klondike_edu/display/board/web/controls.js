// The buttons around the table are ipywidgets, but their keys and focus are part of the board.

import { shield } from "./focus.js";

export function joinControls(frame, root, link, signal) {
  const fold = () => frame.querySelector(".k-panel > *") && link.send("fold");
  let clicked = null;

  function onClick(event) {
    const button = event.target.closest(".k-game button");
    // A double click's second half is not meant for a button that has come in place of the first.
    const isStray = event.detail > 1 && button !== clicked;
    clicked = button;
    if (!button) return;
    if (isStray) event.stopPropagation();
    else if (button.closest(".k-offers")) link.send("offer", { label: button.textContent });
    else link.send("look"); // Only this notices if the kernel has gone.
    // A button that goes away or is disabled would drop the focus out of the board.
    if (event.detail || !button.closest(".k-toolbar")) root.focus({ preventScroll: true });
  }

  function onKey(event) {
    shield(event);
    if (event.key !== "Escape") return;
    fold();
    root.focus({ preventScroll: true });
  }

  frame.addEventListener("click", onClick, { capture: true, signal });
  frame.addEventListener("keydown", onKey, { signal });
  frame.addEventListener("keydown", dealOnEnter, { capture: true, signal });
  root.querySelector(".k-table").addEventListener("pointerup", fold);
}

function dealOnEnter({ key, target }) {
  if (key === "Enter" && target.matches(".k-deal input")) target.closest(".k-deal").lastChild.click();
}
