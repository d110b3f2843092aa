// The player's hand, which the pointer and the keyboard share: what it holds, and what it asks for.

import { cardWords } from "./words.js";

export class Hand {
  constructor(cards, link, voice) {
    Object.assign(this, { cards, link, voice, held: null });
  }

  // A click or Enter on a pile, and on the face-up card `code` if there is one.
  choose(pile, code) {
    const { piles, stage } = this.cards.scene;
    const { held } = this;
    const { down, up, loose, role, shut } = piles[pile];
    this.hold(null);
    if (stage === "paused") return;
    if (role === "deck") this.link.send("deck");
    else if (held && held.pile !== pile && !shut) this.move(held, pile);
    else if (held && held.code === code) this.voice.whisper(`Let go of ${cardWords(code)}.`);
    else if (loose.includes(code)) this.hold({ pile, code });
    else if (code) this.move({ pile, code }, pile); // Python will say why it can't move.
    else if (down && !up.length && role === "table") this.link.send("flip", { pile });
  }

  // With no target, the card goes to its suit pile.
  move({ pile, code }, target) {
    this.hold(null);
    return this.link.send("move", { card: code, from: pile, ...(target && { to: target }) });
  }

  hold(grip) {
    this.held = grip;
    this.cards.mark("k-held", grip ? this.cards.run(grip.pile, grip.code) : []);
    if (grip) this.voice.whisper(`Picked up ${cardWords(grip.code)}.`);
  }
}
