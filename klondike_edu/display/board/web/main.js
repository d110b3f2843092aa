// One view of a board. Python sends the scene, and this shows it and reports what the player does.

import { artFor } from "./art.js";
import { Cards, make, setAttribute } from "./cards.js";
import { shield } from "./focus.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { Banner, Figures, Voice } from "./panel.js";
import { Pointer } from "./pointer.js";
import { celebrate } from "./win.js";
import { KEYS_HELP, cardWords, pileWords } from "./words.js";

const LULL_MS = 300;
const LOOK_SECONDS = 4; // How often Python hears that the game is still being looked at.
const PHONE_WIDTH = 700;
const FOUR_COLORS_KEY = "klondike-edu:four-colors";
const SILENCE =
  "Python isn't answering. If a cell is running, your moves will be made when it ends. " +
  "If the kernel was restarted, run this cell again.";

class BoardView {
  constructor(model, el, art, signal) {
    const id = `k${Math.random().toString(36).slice(2, 10)}`;
    const root = make("klondike-board", el);
    Object.assign(this, { model, root, signal, size: null, onScreen: false });
    root.tabIndex = 0;
    root.setAttribute("role", "application");
    this.figures = new Figures(root);
    this.cards = new Cards(root, id, art);
    this.banner = new Banner(this.cards.element);
    this.voice = new Voice(root);
    this.link = new Link(model, id, () => this.silence());
    this.hand = new Hand(this.cards, this.link, this.voice);
    this.pointer = new Pointer(root, this.cards, this.hand, signal);
    this.keyboard = new Keyboard(root, this.cards, this.hand, signal);
    root.addEventListener("pointerdown", () => this.endParty?.(), { signal });
    this.receive();
    this.observe();
    const look = () => this.link.sendQuietly("look");
    document.addEventListener("visibilitychange", look, { signal });
    addEventListener("pagehide", look, { signal });
    look(); // After a page reload, the scene's time is out of date.
  }

  observe() {
    const sizes = new ResizeObserver(([{ contentRect }]) => this.resize(contentRect));
    const sight = new IntersectionObserver((entries) => {
      this.onScreen = entries.at(-1).isIntersecting;
      this.started ||= this.onScreen;
      this.plan();
    });
    sizes.observe(this.cards.gauge);
    sight.observe(this.root);
    const clock = setInterval(() => this.tick(), 200);
    this.signal.addEventListener("abort", () => {
      sizes.disconnect();
      sight.disconnect();
      clearInterval(clock);
      clearTimeout(this.timer);
      this.link.close();
      this.endParty?.();
    });
  }

  resize({ width, height }) {
    if (!width) return; // Its tab is hidden.
    const first = !this.size;
    this.size = { width, height };
    this.draw({ still: !first });
    if (first) this.joinControls();
  }

  // The buttons around the table are part of the board, so their keys must not leak either.
  joinControls() {
    const { root, signal } = this;
    const frame = root.closest(".klondike-frame");
    if (!frame) return;
    const fold = () => frame.querySelector(".k-panel > *") && this.link.send("fold");
    const onKey = (event) => {
      if (!shield(event) || event.key !== "Escape") return;
      fold();
      root.focus({ preventScroll: true });
    };
    const onClick = ({ target, detail }) => {
      if (!target.closest("button") || !target.closest(".k-game")) return;
      this.link.send("look"); // Only this notices if the kernel has gone.
      // A button that goes away or is disabled would drop the focus out of the board.
      if (detail || !target.closest(".k-toolbar")) root.focus({ preventScroll: true });
    };
    frame.addEventListener("keydown", onKey, { signal });
    frame.addEventListener("click", onClick, { signal });
    root.addEventListener("keydown", onKey, { signal }); // The table's keys go no further up.
    root.addEventListener("pointerdown", fold, { signal });
  }

  receive() {
    const [before, scene] = [this.scene, JSON.parse(this.model.get("scene"))];
    Object.assign(this, { scene, receivedAt: performance.now() });
    this.link.receive(scene);
    if (scene.hurried && !this.link.waiting) this.link.sendQuietly("look");
    this.pointer.release(this.link.answered);
    if (before && scene.revision !== before.revision) this.cardsMoved(before);
    setAttribute(this.root, "aria-label", `${scene.variant}. ${KEYS_HELP}`);
    this.root.classList.toggle("k-paused", scene.paused);
    this.root.classList.toggle("k-won", scene.won);
    this.root.classList.toggle("k-fresh", !scene.moves);
    this.figures.show(scene, scene.seconds);
    this.banner.show(scene);
    this.voice.relay(scene);
    if (this.size) this.draw();
    if (!scene.won) this.endParty?.();
    else if (this.size && before && !before.won && before.dealtAt === scene.dealtAt) {
      this.endParty = celebrate(this.cards);
    }
    this.plan();
  }

  // Let go of cards whose pile has changed, and tell a screen reader what is new.
  cardsMoved(before) {
    const [was, now] = [before.piles, this.scene.piles];
    const changed = (name) => JSON.stringify(was[name]) !== JSON.stringify(now[name]);
    if (changed(this.hand.held?.pile)) this.hand.hold(null);
    if (this.pointer.press?.code && changed(this.pointer.press.pile)) this.pointer.cancel();
    const news = Object.keys(now)
      .filter((name) => changed(name) && now[name].up.length)
      .map((name) => `${cardWords(now[name].up.at(-1))} on ${pileWords(name)}.`);
    this.voice.whisper(news.join(" "));
  }

  draw(options) {
    const { cards, scene } = this;
    const { lit } = scene;
    cards.draw(scene, this.size, options);
    cards.mark("k-lit", lit ? [cards.cards.get(lit.card), cards.top(lit.pile)] : []);
    this.keyboard.show();
  }

  // What to ask for next, if the player does nothing: a show's next move, or a look ahead.
  plan() {
    const { stepAfter, settled, revision } = this.scene;
    const request = stepAfter ? "step" : settled ? null : "settle";
    const plan = this.started && `${request} ${revision} ${stepAfter}`;
    if (plan === this.planned) return;
    this.planned = plan;
    clearTimeout(this.timer);
    if (!plan || !request) return;
    this.timer = setTimeout(() => {
      this.planned = null;
      this.link.sendQuietly(request);
    }, stepAfter ?? LULL_MS);
  }

  tick() {
    const { scene, link } = this;
    if (!scene.running || !this.onScreen || document.hidden || !this.model.comm_live) return;
    const seconds = scene.seconds + (performance.now() - this.receivedAt) / 1000;
    const period = (time) => Math.floor(time / scene.scoreEvery);
    this.figures.show(scene, seconds);
    const due = period(seconds) > period(scene.seconds) || seconds > scene.seconds + LOOK_SECONDS;
    if (due && !link.waiting) link.sendQuietly("look");
  }

  silence() {
    this.voice.say(SILENCE, "silence");
    this.pointer.release(Infinity);
    if (this.size) this.draw();
  }
}

// On a phone, JupyterLab's file browser leaves no room. A press on its tab folds it away.
function foldSideBar() {
  const tab = document.querySelector(".jp-SideBar.jp-mod-left .lm-mod-current");
  if (!tab || innerWidth > PHONE_WIDTH) return;
  const { x, y } = tab.getBoundingClientRect();
  const press = { bubbles: true, clientX: x + 5, clientY: y + 5 };
  for (const type of ["pointerdown", "pointerup"]) tab.dispatchEvent(new PointerEvent(type, press));
}

// Whoever needs four colours needs them on every board, so the browser keeps the setting.
function rememberColors(model, on) {
  try {
    if (localStorage.getItem(FOUR_COLORS_KEY) === "true") {
      model.set("four_colors", true);
      model.save_changes();
    }
    const keep = () => localStorage.setItem(FOUR_COLORS_KEY, model.get("four_colors"));
    on("change:four_colors", keep);
  } catch {
    // This page may store nothing, so the setting lasts as long as the board.
  }
}

export function render({ model, on, el, files, signal }) {
  foldSideBar();
  rememberColors(model, on);
  const art = () => artFor(files["cards.svg"], model.get("four_colors"));
  const view = new BoardView(model, el, art(), signal);
  on("change:scene", () => view.receive());
  on("change:four_colors", () => view.cards.repaint(art()));
}
