// Mouse, pen and touch: dragging, clicking and double-clicking.

const DRAG_PIXELS = 5;
const DOUBLE_MS = 500;

export class Pointer {
  constructor(root, cards, hand, signal) {
    Object.assign(this, { root, cards, hand, press: null, lastClick: null, dropped: [] });
    cards.element.addEventListener("pointerdown", (event) => this.down(event));
    cards.element.addEventListener("contextmenu", (event) => this.rightClick(event));
    // A press is followed wherever it goes. Pointer capture would do that, but it slows each click.
    const follow = (type, handler) => {
      const own = (event) => this.press?.id === event.pointerId && handler(event);
      addEventListener(type, own, { capture: true, signal });
    };
    follow("pointermove", (event) => this.drag(event));
    follow("pointerup", (event) => this.up(event));
    follow("pointercancel", () => this.cancel());
  }

  // JupyterLab's menu, with its "Delete Cell", is not wanted on the table.
  rightClick(event) {
    event.preventDefault();
    event.stopPropagation();
    if (this.press || event.button !== 2) return; // A finger is resting on a card.
    const { pile, code } = this.cards.at(event);
    if (code) this.hand.move({ pile, code });
  }

  down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    if (this.press) this.cancel();
    this.root.focus({ preventScroll: true });
    const { pointerId: id, clientX: x, clientY: y } = event;
    this.press = { id, x, y, ...this.cards.at(event), run: null };
  }

  drag(event) {
    const { press, cards } = this;
    const [x, y] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.run) {
      const loose = cards.scene.piles[press.pile]?.loose.includes(press.code);
      if (!loose || cards.scene.stage === "paused" || Math.hypot(x, y) < DRAG_PIXELS) return;
      this.hand.hold(null);
      press.run = cards.run(press.pile, press.code);
      for (const card of press.run) card.inHand = true;
    }
    for (const card of press.run) {
      card.classList.add("k-lifted");
      card.style.translate = `${x}px ${y}px`;
    }
    const target = this.target();
    cards.mark("k-target", target ? [cards.top(target)] : []);
  }

  // The other pile that the dragged card covers most of.
  target() {
    const { piles } = this.cards;
    const card = this.press.run[0].getBoundingClientRect();
    const overlap = (name) => {
      const pile = piles[name].getBoundingClientRect();
      const across = Math.min(card.right, pile.right) - Math.max(card.left, pile.left);
      const down = Math.min(card.bottom, pile.bottom) - Math.max(card.top, pile.top);
      return Math.max(across, 0) * Math.max(down, 0);
    };
    const [best] = Object.keys(piles).sort((one, other) => overlap(other) - overlap(one));
    return overlap(best) > 0 && best !== this.press.pile ? best : null;
  }

  up(event) {
    const { press } = this;
    const travelled = Math.hypot(event.clientX - press.x, event.clientY - press.y);
    const target = press.run && this.target();
    if (target) {
      // The cards wait where they were dropped until Python has answered.
      this.dropped.push({ run: press.run, number: this.hand.move(press, target) });
      press.run = null;
      return this.cancel();
    }
    this.cancel();
    // A hand that slips a little during a click still means a click.
    const onDeck = this.cards.scene.piles[press.pile]?.role === "deck";
    if (travelled < 3 * DRAG_PIXELS || onDeck) this.click(press, event.timeStamp);
  }

  click({ pile, code }, time) {
    const { lastClick, hand } = this;
    const { revision, stage } = this.cards.scene;
    const again = code && code === lastClick?.code && revision === lastClick.revision;
    this.lastClick = { code, time, revision };
    if (stage === "paused") {
      hand.link.send("pause");
    } else if (!pile) {
      hand.hold(null);
    } else if (again && time - lastClick.time < DOUBLE_MS) {
      this.lastClick = null;
      hand.move({ pile, code });
    } else {
      hand.choose(pile, code);
    }
  }

  cancel() {
    const { run } = this.press;
    this.press = null;
    this.cards.mark("k-target", []);
    if (!run) return;
    for (const card of run) card.inHand = false;
    this.cards.draw();
  }

  // Let go of the dropped cards whose requests, up to this number, are dealt with.
  release(number) {
    const done = this.dropped.filter((drop) => drop.number <= number);
    for (const card of done.flatMap((drop) => drop.run)) card.inHand = false;
    this.dropped = this.dropped.filter((drop) => drop.number > number);
  }
}
