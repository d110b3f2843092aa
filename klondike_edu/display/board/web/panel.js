// The words around the cards: the figures above, the message below, and the banner on top.

import { make, setAttribute, setText } from "./cards.js";
import { clockText } from "./words.js";

const FIGURES = ["Deal", "Time", "Score", "Moves", "Redeals left"];
const WHISPER_MS = 50;

export class Figures {
  constructor(root) {
    const row = make("k-figures", root);
    this.values = FIGURES.map((name) => {
      const figure = make("k-figure", row, "span");
      figure.dataset.figure = name;
      figure.append(`${name} `);
      return make("", figure, "b");
    });
  }

  show(scene, seconds) {
    const { deal, score, moves, redeals } = scene;
    const values = [deal ?? "–", clockText(seconds), score, moves, redeals ?? "∞"];
    for (const [index, value] of values.entries()) {
      setText(this.values[index], String(value));
      setAttribute(this.values[index].parentNode, "hidden", value === "" ? "" : null);
    }
  }
}

export class Voice {
  constructor(root) {
    this.line = make("k-message", root);
    this.line.setAttribute("role", "status");
    this.aside = make("k-unseen", root); // For what a sighted player can see on the table.
    this.aside.setAttribute("aria-live", "polite");
  }

  // Python's message. A new text node makes a screen reader repeat what is said a second time.
  relay({ message, tone, said, revision, offers }) {
    const news = `${said} ${message || revision}`;
    if (news !== this.news || this.line.dataset.tone === "silence") this.say(message, tone);
    this.news = news;
    setAttribute(this.line, "data-offers", offers || null); // Their buttons need room.
  }

  say(text, tone = "plain") {
    if (text || this.line.textContent) this.line.textContent = text;
    setAttribute(this.line, "data-tone", tone);
  }

  // This waits a moment, so that the cards set off first.
  whisper(text) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.aside.replaceChildren(text), WHISPER_MS);
  }
}

export class Banner {
  constructor(table) {
    this.element = make("k-banner", table);
    this.title = make("k-banner-title", this.element);
    this.detail = make("k-banner-detail", this.element);
  }

  show({ paused, won, score, seconds, moves }) {
    const result = `Score ${score} · ${clockText(seconds)} · ${moves} move${moves === 1 ? "" : "s"}`;
    setText(this.title, paused ? "Paused" : won ? "Won!" : "");
    setText(this.detail, paused ? "Click here or press P to play on" : won ? result : "");
  }
}
