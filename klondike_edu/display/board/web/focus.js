// Which keys are the board's and which the notebook's, to which `d d` means "delete this cell".

let chosen = null; // The cell that was last clicked or typed in.

// Only Save and Run may reach the notebook from a board.
export function shield(event) {
  if (isKept(event)) event.stopPropagation();
}

function isKept({ key, ctrlKey, metaKey, shiftKey }) {
  const save = (ctrlKey || metaKey) && key.toLowerCase() === "s";
  const run = shiftKey && key === "Enter";
  return !save && !run;
}

// Notebook 7 hears a key before the board does, so stopping it there would be too late.
function shieldEarly(event) {
  if (!event.target.closest(".klondike-frame")) return;
  event.target.toggleAttribute("data-lm-suppress-shortcuts", isKept(event));
}

// Running a cell leaves the focus on the next one. A board that took the focus as it appeared would
// interrupt typing, and Shift+Enter would run its cell for ever. So it waits for one of its own
// keys, and takes that unless the key is meant for a cell. `play` tells whether it used the key.
export function catchStrayKeys(root, play, signal) {
  const onKey = (event) => {
    if (!isStray(event) || foremost(event.target.closest(".jp-Notebook")) !== root || !play(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    root.focus({ preventScroll: true });
  };
  chosen = null;
  addEventListener("keydown", onKey, { capture: true, signal });
}

// The board of which most is in sight.
function foremost(notebook) {
  const view = notebook.getBoundingClientRect();
  const seen = (board) => {
    const { top, bottom } = board.getBoundingClientRect();
    return Math.min(bottom, view.bottom) - Math.max(top, view.top);
  };
  const boards = [...notebook.querySelectorAll(".klondike-board")].filter((board) => seen(board) > 0);
  return boards.sort((one, other) => seen(other) - seen(one))[0];
}

function isStray({ target, key, shiftKey }) {
  if (!target.matches(".jp-Notebook .jp-Cell")) return false;
  // These move about the notebook and harm nothing.
  if (["ArrowUp", "ArrowDown", " ", "Escape"].includes(key)) return false;
  if (key === "Enter" && (shiftKey || target.matches(".jp-CodeCell"))) return false;
  const { top, bottom } = target.getBoundingClientRect();
  return target !== chosen || bottom < 0 || top > innerHeight;
}

function choose({ target }) {
  chosen = target.closest(".klondike-frame") ? null : target.closest(".jp-Cell");
}

addEventListener("keydown", shieldEarly, true);
addEventListener("pointerdown", choose, true);
addEventListener("beforeinput", choose, true);
