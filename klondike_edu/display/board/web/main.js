// One view of a board. Python sends the scene, and this shows it and reports what the player does.

import { artFor } from "./art.js";
import { Cards } from "./cards.js";
import { joinControls } from "./controls.js";
import { catchStrayKeys } from "./focus.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { setAttribute, setHtml } from "./page.js";
import { Pointer } from "./pointer.js";
import { Voice } from "./voice.js";
import { celebrate } from "./win.js";
import { KEYS_HELP, SILENCE, topCards } from "./words.js";

const WINDOW_BARS = 100; // Roughly what a window's title and tabs take of its height.
const BOARD = `
  <div class="klondike-board" tabindex="0" role="application">
    <div class="k-figures"></div>
    <div class="k-table"><div class="k-banner"></div></div>
    <div class="k-foot"><div class="k-message" role="status"></div><div class="k-offers"></div></div>
    <div class="k-unseen" aria-live="polite"></div>
  </div>`;

class BoardView {
  constructor(model, el, pictures, signal) {
    el.innerHTML = BOARD;
    const id = `k${Math.random().toString(36).slice(2, 10)}`;
    const [frame, root] = [el.closest(".klondike-frame"), el.firstElementChild];
    Object.assign(this, { model, frame, root, pictures, onScreen: false });
    this.voice = new Voice(root);
    this.cards = new Cards(root.querySelector(".k-table"), id);
    this.link = new Link(model, id, () => this.silence());
    this.hand = new Hand(this.cards, this.link, this.voice);
    this.pointer = new Pointer(root, this.cards, this.hand, signal);
    this.keyboard = new Keyboard(root, this.cards, this.hand);
    joinControls(frame, root, this.link, signal);
    catchStrayKeys(root, (event) => this.keyboard.press(event), signal);
    this.receive();
    this.watchSight(signal);
    const { top, bottom } = frame.getBoundingClientRect();
    if (top < innerHeight / 2 && bottom > 0) frame.scrollIntoView({ block: "nearest" });
  }

  receive() {
    const [before, scene] = [this.scene, JSON.parse(this.model.get("scene"))];
    this.scene = scene;
    this.link.receive(scene);
    this.pointer.release(this.link.answered);
    this.cards.paint(artFor(this.pictures, scene.fourColors));
    const changed = this.draw();
    if (before && changed.length) this.voice.whisper(topCards(changed, scene.piles));
    for (const [part, html] of Object.entries(scene.html)) setHtml(this.root.querySelector(`.k-${part}`), html);
    setAttribute(this.root, "aria-label", `${scene.variant}. ${KEYS_HELP}`);
    setAttribute(this.root, "data-stage", scene.stage);
    this.voice.show(scene);
    if (scene.message && scene.said !== before?.said && scene.timer?.[0] !== "step") this.showFoot();
    if (scene.stage === "won" && before?.stage !== "won" && before?.dealtAt === scene.dealtAt) celebrate(this.cards);
    this.setTimer();
  }

  // Returns the piles that have changed, and lets go of their cards.
  draw() {
    const { cards, scene } = this;
    const changed = cards.draw(scene);
    if (changed.includes(this.hand.held?.pile)) this.hand.hold(null);
    if (this.pointer.press?.code && changed.includes(this.pointer.press.pile)) this.pointer.cancel();
    cards.mark("k-lit", scene.lit ? [cards.cards.get(scene.lit.card), cards.top(scene.lit.pile)] : []);
    this.keyboard.show();
    return changed;
  }

  // The answer to what the player has just done must not lie below the window.
  showFoot() {
    if (this.frame.matches(":focus-within")) this.voice.line.parentNode.scrollIntoView({ block: "nearest" });
  }

  watchSight(signal) {
    const sight = new IntersectionObserver((entries) => {
      this.onScreen = entries.at(-1).isIntersecting;
      this.setTimer();
    });
    sight.observe(this.root);
    document.addEventListener("visibilitychange", () => this.setTimer(), { signal });
    signal.addEventListener("abort", () => {
      sight.disconnect();
      clearTimeout(this.timer);
    });
  }

  // The clock and a show go on only while the board is in sight, because only then is Python asked.
  setTimer() {
    clearTimeout(this.timer);
    if (!this.scene.timer || !this.onScreen || document.hidden) return;
    const [request, seconds] = this.scene.timer;
    this.timer = setTimeout(() => this.link.sendQuietly(request), 1000 * seconds);
  }

  silence() {
    this.voice.say(SILENCE, "silence");
    this.showFoot();
    this.pointer.release(Infinity);
    this.draw();
  }
}

// A frame may be as tall as what it holds, so there the board goes by the window around it.
function measureWindow() {
  const height = window === window.top ? innerHeight : outerHeight - WINDOW_BARS;
  document.documentElement.style.setProperty("--k-window", `${height}px`);
}

measureWindow();
addEventListener("resize", measureWindow);

// The board is made once it has a place in the page, which is when it first has a width.
export function render({ model, on, el, files, signal }) {
  el.classList.add("k-place");
  const arrival = new ResizeObserver(() => {
    if (!el.offsetWidth) return;
    arrival.disconnect();
    const view = new BoardView(model, el, files["pictures.json"], signal);
    on("change:scene", () => view.receive());
  });
  arrival.observe(el);
}
