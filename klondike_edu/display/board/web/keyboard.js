// Playing by keyboard.

import { rowsOf } from "./layout.js";
import { setAttribute } from "./page.js";
import { KEYS_HELP } from "./words.js";

const REQUESTS = { d: "deck", u: "undo", r: "redo", h: "hint", p: "pause", f: "finish" };

export class Keyboard {
  constructor(root, cards, hand) {
    // The cursor is on a pile, `depth` cards below its top.
    Object.assign(this, { root, cards, hand, pile: null, depth: 0 });
    root.addEventListener("keydown", (event) => {
      if (event.target === root && this.press(event)) event.preventDefault();
    });
    root.addEventListener("keyup", ({ key, target }) => key === "Tab" && target === root && this.help());
    root.addEventListener("pointerdown", () => root.classList.remove("k-keys"));
  }

  // Returns whether the key meant something here.
  press(event) {
    const { hand } = this;
    // On a Greek or Russian keyboard, a letter is known by where its key is.
    const latin = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^Key/, "");
    const key = latin.toLowerCase();
    if (event.altKey || (event.shiftKey && key === "enter")) return false;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      hand.link.send(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (Object.hasOwn(REQUESTS, key)) {
      hand.link.send(REQUESTS[key]);
    } else if (key === "?") {
      this.help();
    } else if (key === "escape") {
      hand.hold(null);
    } else if (this.steer(key)) {
      this.root.classList.add("k-keys");
      this.show();
    } else {
      return false;
    }
    return true;
  }

  steer(key) {
    const { hand } = this;
    const { piles } = this.cards.scene;
    const names = Object.keys(piles);
    const along = (step) => names.at((names.indexOf(this.pile) + step) % names.length);
    const numbered = names.filter((name) => piles[name].role === "table")[(Number(key) + 9) % 10];
    if (key === "arrowleft") this.go(along(-1));
    else if (key === "arrowright") this.go(along(1));
    else if (key === "arrowup") this.climb(1);
    else if (key === "arrowdown") this.climb(-1);
    else if (key === "enter" || key === " ") hand.choose(this.pile, this.code);
    else if (key === "s") {
      if (hand.held || this.code) hand.move(hand.held ?? { pile: this.pile, code: this.code });
    } else if (numbered) this.go(numbered);
    else return false;
    return true;
  }

  get loose() {
    return this.cards.scene.piles[this.pile].loose;
  }

  get code() {
    return this.loose.at(-1 - this.depth);
  }

  go(pile) {
    Object.assign(this, { pile, depth: 0 });
  }

  // Up or down a run, and past its end to the next row.
  climb(step) {
    const depth = this.depth + step;
    const { piles } = this.cards.scene;
    const rows = rowsOf(piles);
    const next = rows[rows.findIndex((row) => row.includes(this.pile)) - step];
    const isNotPast = (name) => piles[name].column <= piles[this.pile].column;
    if (!this.hand.held && depth >= 0 && depth < this.loose.length) this.depth = depth;
    else if (next) this.go(next.findLast(isNotPast) ?? next[0]);
  }

  show() {
    if (!this.cards.piles[this.pile]) this.go(Object.keys(this.cards.piles)[0]);
    if (!this.code) this.depth = 0;
    const card = this.cards.cards.get(this.code);
    this.cards.mark("k-cursor", [card ?? this.cards.top(this.pile)]);
    setAttribute(this.root, "aria-activedescendant", (card ?? this.cards.piles[this.pile]).id);
  }

  help() {
    this.root.classList.add("k-keys");
    this.hand.voice.say(KEYS_HELP);
  }
}
