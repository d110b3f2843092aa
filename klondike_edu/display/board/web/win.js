// The celebration: the cards leap from their piles and bounce away, leaving trails.

import { CALM } from "./cards.js";
import { make } from "./page.js";

const TICK_MS = 1000 / 60;
const TICKS_BETWEEN_CARDS = 14;

// It ends at a click, or when the game is no longer won.
export function celebrate(cards) {
  if (CALM.matches) return;
  const { x: left, y: top, width, height } = cards.element.getBoundingClientRect();
  const canvas = cards.element.appendChild(make("k-trails", "canvas"));
  cards.element.addEventListener("pointerup", () => canvas.remove(), { once: true });
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const waiting = Object.entries(cards.scene.piles)
    .flatMap(([name, { up }]) => up.map((code, place) => ({ code, place, name })))
    .sort((one, other) => other.place - one.place);
  let [flying, ticks, last] = [[], -20, performance.now()];

  async function launch({ code, name }) {
    const image = await createImageBitmap(cards.art.get(code)); // Pixels are quick to stamp.
    const across = (2 + 4 * Math.random()) * (Math.random() < 0.75 ? -1 : 1);
    const { x, y, width, height } = cards.top(name).getBoundingClientRect();
    flying.push({ image, x: x - left, y: y - top, width, height, across, down: -4 * Math.random() });
  }

  function tick() {
    if (++ticks >= 0 && ticks % TICKS_BETWEEN_CARDS === 0 && waiting.length) launch(waiting.shift());
    for (const card of flying) {
      card.down += 0.55;
      card.x += card.across;
      card.y = Math.min(card.y + card.down, height - card.height);
      if (card.y === height - card.height) card.down *= -0.78;
      pen.drawImage(card.image, card.x, card.y, card.width, card.height);
    }
    flying = flying.filter((card) => card.x > -card.width && card.x < width);
  }

  requestAnimationFrame(function animate(now) {
    if (cards.scene.stage !== "won" || !canvas.isConnected) return canvas.remove();
    for (last = Math.max(last, now - 100); last < now; last += TICK_MS) tick();
    const over = !waiting.length && !flying.length && ticks % TICKS_BETWEEN_CARDS > 10;
    if (over) canvas.animate({ opacity: 0 }, { delay: 1000, duration: 1500 }).onfinish = () => canvas.remove();
    else requestAnimationFrame(animate);
  });
}
