// Which keys are the board's and which the notebook's, to which `d d` means "delete this cell".

const boards = new Map(); // For each board's root, how many pixels of its height are in sight.
let chosen = null; // The cell that was last clicked or typed in.

// Only Save and Run may reach the notebook from a board. Returns whether the key was kept.
export function shield(event) {
  if (isKept(event)) event.stopPropagation();
  return isKept(event);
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
  const threshold = [0, 0.2, 0.4, 0.6, 0.8, 1];
  const note = (entries) => boards.set(root, entries.at(-1).intersectionRect.height);
  const sight = new IntersectionObserver(note, { threshold });
  sight.observe(root);
  signal.addEventListener("abort", () => {
    sight.disconnect();
    boards.delete(root);
  });
  const onKey = (event) => {
    const foremost = boards.get(root) > 0 && boards.get(root) === Math.max(...boards.values());
    if (!foremost || !isStray(event, root) || !play(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    root.focus({ preventScroll: true });
  };
  chosen = null;
  addEventListener("keydown", onKey, { capture: true, signal });
}

function isStray({ target, key, shiftKey }, root) {
  if (!target.matches(".jp-Cell") || !target.closest(".jp-Notebook").contains(root)) return false;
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
