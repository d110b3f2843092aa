// What the board says: the message line, and what only a screen reader is told.

import { setAttribute } from "./page.js";

const WHISPER_MS = 50;

export class Voice {
  constructor(root) {
    this.line = root.querySelector(".k-message");
    this.unseen = root.querySelector(".k-unseen");
  }

  // A new text node makes a screen reader repeat what is said a second time.
  show({ message, tone, said, revision }) {
    const news = `${said} ${message || revision}`;
    if (news !== this.news || this.line.dataset.tone === "silence") this.say(message, tone);
    this.news = news;
  }

  say(text, tone = "plain") {
    if (text || this.line.textContent) this.line.textContent = text;
    setAttribute(this.line, "data-tone", tone);
  }

  // It waits a moment, so that the cards set off first.
  whisper(text) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.unseen.replaceChildren(text), WHISPER_MS);
  }
}
