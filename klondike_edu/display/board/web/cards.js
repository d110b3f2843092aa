// Draws the piles and cards, and lets each card travel from where it was to where it is.

import { pileStyle, spotsOf, tableStyle } from "./layout.js";
import { make, setAttribute } from "./page.js";
import { cardWords, pileLabel } from "./words.js";

const TRAVEL = { duration: 200, easing: "cubic-bezier(.2, .8, .3, 1)", fill: "backwards" };
const TURN = { scale: ["0.05 1.04", "1 1"] };
const DECK_SIGNS = `<svg viewBox="0 0 100 140" aria-hidden="true">
  <path class="k-again" d="M68 56a23 23 0 1 0 5 16M70 40v18H52"/>
  <path class="k-spent" d="M33 53l34 34M67 53L33 87"/></svg>`;

export const CALM = matchMedia("(prefers-reduced-motion: reduce)");

export class Cards {
  // `id` starts every element id, because a page may hold many boards.
  constructor(element, id) {
    Object.assign(this, { element, id, piles: {} });
    this.cards = new Map(); // By code, or for a face-down card by its pile and place.
  }

  // Returns the names of the piles that have changed. Most haven't, and those need no work.
  draw(scene = this.scene) {
    const before = scene.dealtAt === this.scene?.dealtAt ? this.scene.piles : null;
    this.scene = scene;
    if (!before) this.setTable();
    const names = Object.keys(scene.piles);
    const changed = names.filter((name) => JSON.stringify(scene.piles[name]) !== JSON.stringify(before?.[name]));
    const touched = names.filter((name) => changed.includes(name) || this.piles[name].querySelector(".k-lifted"));
    const starts = this.measure(touched);
    setAttribute(this.element, "style", tableStyle(scene.piles));
    for (const name of touched) this.fill(name);
    for (const [key, card] of this.cards) if (!card.parentNode) this.cards.delete(key);
    if (CALM.matches) return changed;
    const ends = [...this.measure(touched)];
    const trips = ends.map(([card, end]) => [card, starts.get(card) ?? this.origin(card, before), end]);
    for (const [card, start, end] of trips) if (start) this.travel(card, start, end, !before, !starts.has(card));
    return changed;
  }

  setTable() {
    for (const pile of Object.values(this.piles)) pile.remove();
    this.piles = {};
    this.cards.clear();
    for (const [name, { role, sign }] of Object.entries(this.scene.piles)) {
      const pile = Object.assign(make("k-pile"), { id: `${this.id}-at-${name}`, role: "group" });
      Object.assign(pile.dataset, { pile: name, role });
      const slot = pile.appendChild(make("k-slot"));
      if (role === "deck") slot.innerHTML = DECK_SIGNS;
      if (sign) slot.append(this.art.get(`suit-${sign}`).cloneNode());
      this.piles[name] = this.element.appendChild(pile);
    }
  }

  fill(name) {
    const [pile, looks] = [this.piles[name], this.scene.piles[name]];
    setAttribute(pile, "style", pileStyle(name, this.scene.piles));
    setAttribute(pile, "aria-label", pileLabel(name, looks));
    setAttribute(pile, "data-spent", looks.spent?.toString() ?? null);
    const cards = spotsOf(looks).map((spot, index) => this.place(spot.code ?? `${name}-${index}`, spot, looks));
    // Cards that leave go first, so that those that stay need not be put in again.
    for (const card of pile.querySelectorAll(".k-card")) if (!cards.includes(card)) card.remove();
    cards.forEach((card, index) => {
      if (pile.children[index + 1] !== card) pile.children[index].after(card);
    });
  }

  place(key, { code, left, top, buried }, { loose }) {
    const card = this.cards.get(key) ?? this.makeCard(key, code);
    Object.assign(card.style, { left, top });
    setAttribute(card, "data-card", code && !buried ? code : null);
    setAttribute(card, "aria-hidden", code && !buried ? null : "true");
    card.classList.toggle("k-loose", loose.includes(code));
    if (card.inHand) return card; // It stays where the hand has put it.
    card.flight?.cancel();
    card.style.translate = "";
    card.classList.remove("k-lifted", "k-flying");
    return card;
  }

  makeCard(key, code) {
    const card = Object.assign(make("k-card"), { id: `${this.id}-at-${key}`, picture: code ?? "back" });
    if (code) Object.assign(card, { role: "img", ariaLabel: cardWords(code) });
    card.append(this.art.get(card.picture).cloneNode());
    this.cards.set(key, card);
    return card;
  }

  paint(art) {
    if (art === this.art) return;
    this.art = art;
    for (const card of this.cards.values()) card.firstChild.src = art.get(card.picture).src;
  }

  // Where each card of these piles is in the window.
  measure(names) {
    const cards = names.flatMap((name) => [...this.piles[name].querySelectorAll(".k-card")]);
    return new Map(cards.filter((card) => !card.inHand).map((card) => [card, card.getBoundingClientRect()]));
  }

  // Where a card that was not on show comes from, unless it only appears as others leave.
  origin(card, before) {
    const { piles } = this.scene;
    const withRole = (role) => Object.keys(piles).find((name) => piles[name].role === role);
    const placeOf = (role) => (this.piles[withRole(role)] ?? this.element).getBoundingClientRect();
    const hasTurned = (name) => name && piles[name].down < before[name].down;
    const name = card.parentNode.dataset.pile;
    if (!before) return placeOf("deck");
    if (piles[name].role === "deck") return !before[name].down && placeOf("discard");
    if (!card.dataset.card) return null;
    return hasTurned(withRole("deck")) ? placeOf("deck") : hasTurned(name) && card.getBoundingClientRect();
  }

  travel(card, start, end, isDealt, isNew) {
    const [x, y] = [start.x - end.x, start.y - end.y];
    const turns = isNew && !isDealt && card.dataset.card;
    if (!x && !y && !turns) return;
    const delay = isDealt ? 60 * [...card.parentNode.children].indexOf(card) + Math.abs(x) / 6 : 0;
    card.flight = card.animate({ translate: [`${x}px ${y}px`, "0 0"], ...(turns && TURN) }, { ...TRAVEL, delay });
    // Only a card that changes place flies over the others, not one whose pile is closing up.
    card.classList.toggle("k-flying", !isDealt && Math.abs(x) > 0.6 * end.width);
    card.flight.onfinish = () => card.classList.remove("k-flying");
  }

  // What lies at a point of the window. Cards on their way arrive first, so that one that is
  // leaving the deck pile can't catch the next click on it.
  at({ clientX, clientY }) {
    for (const card of this.cards.values()) if (card.flight?.playState === "running") card.flight.finish();
    const element = document.elementFromPoint(clientX, clientY);
    return { pile: element?.closest(".k-pile")?.dataset.pile, code: element?.dataset.card };
  }

  // A card with all that lies on it.
  run(name, code) {
    const { up } = this.scene.piles[name];
    return up.slice(up.indexOf(code)).map((each) => this.cards.get(each));
  }

  // The element that stands for a pile: its top card, or its empty place.
  top(name) {
    return this.piles[name].lastChild;
  }

  // Give a class to these elements and to no others.
  mark(className, elements) {
    for (const element of this.element.querySelectorAll(`.${className}`)) {
      if (!elements.includes(element)) element.classList.remove(className);
    }
    for (const element of elements) element?.classList.toggle(className, true);
  }
}
