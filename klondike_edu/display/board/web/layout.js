// Where each pile and card goes, in pixels, for a table of a given size.

// The name of the first pile with this role, if the game has one.
export const pileFor = (scene, role) =>
  Object.keys(scene.piles).find((name) => scene.piles[name].role === role);

const SHAPE = 1.4; // A card's height over its width.
const MARGIN = 8;
const SMALLEST = 70; // Rather than make a card shorter than this, the table grows.
// These are in card heights: the gap between the rows, and how much of a covered card shows.
const ROW_GAP = 0.13;
const ROOMY = { down: 0.1, up: 0.27 };
const TIGHT = { down: 0.035, up: 0.19 };

function spread({ down, up }, steps) {
  return up.length ? down * steps.down + (up.length - 1) * steps.up : down * steps.down;
}

const isSpread = (pile) => pile.role === "table";
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// The rows of piles, from the top. Each knows the card heights that it needs at the least.
export function rowsOf(scene) {
  const rows = [];
  for (const [name, pile] of Object.entries(scene.piles)) {
    rows[pile.at[0]] ??= { names: [], least: 1, stretches: false };
    const row = rows[pile.at[0]];
    row.names.push(name);
    row.stretches ||= isSpread(pile);
    if (isSpread(pile)) row.least = Math.max(row.least, 1 + spread(pile, TIGHT));
  }
  return rows.filter(Boolean);
}

// A pile that lies as it did in the layout `before` keeps its place: the very same object.
export function layOut(scene, width, room, before) {
  const rows = rowsOf(scene);
  const columns = 1 + Math.max(...Object.values(scene.piles).map(({ at }) => at[1]));
  const [gaps, stretching] = [ROW_GAP * (rows.length - 1), rows.filter((row) => row.stretches)];
  // The card heights that the table has room for at the least.
  const usual = rows.length + gaps + (stretching.length ? 1.45 : 0);
  const column = Math.min((width - 2 * MARGIN) / columns, (1.1 * room) / usual);
  const least = gaps + sum(rows.map((row) => row.least));
  const needed = Math.max(least, usual);
  const fitted = Math.max((room - MARGIN) / needed, SMALLEST);
  const cardWidth = Math.floor(Math.min(column * 0.9, fitted / SHAPE));
  const cardHeight = cardWidth * SHAPE;
  // A narrow table has small cards, and needs no more height than its longest pile can use.
  const height = Math.max(Math.min(room, cardHeight * (usual + 1.6)), cardHeight * needed + MARGIN);
  const spare = (height - MARGIN - least * cardHeight) / stretching.length;
  const piles = {};
  let top = 0;
  for (const row of rows) {
    const rowDepth = row.least * cardHeight + (row.stretches ? spare : 0);
    for (const name of row.names) {
      const pile = scene.piles[name];
      const x = Math.round(width / 2 + column * (pile.at[1] - (columns - 1) / 2) - cardWidth / 2);
      const depth = Math.round(isSpread(pile) ? rowDepth : cardHeight);
      const y = Math.round(top);
      const looks = [x, y, depth, cardWidth, column, scene.fan, pile.down, pile.up, pile.loose].join(" ");
      piles[name] = before?.piles[name];
      if (piles[name]?.looks === looks) continue;
      const spots = isSpread(pile)
        ? cascade(pile, depth / cardHeight - 1, cardHeight)
        : stack(pile, pile.role === "discard" ? scene.fan : 1, cardWidth, column);
      piles[name] = { x, y, depth, spots, looks };
    }
    top += rowDepth + ROW_GAP * cardHeight;
  }
  return { width, height, column, cardWidth, cardHeight, piles };
}

// A spot is a card's place within its pile. It has a code if the card is face up.
function cascade(pile, room, cardHeight) {
  const [most, least] = [spread(pile, ROOMY), spread(pile, TIGHT)];
  const ease = most <= room || most === least ? 1 : Math.max(room - least, 0) / (most - least);
  const step = (side) => cardHeight * (TIGHT[side] + ease * (ROOMY[side] - TIGHT[side]));
  const backs = Array.from({ length: pile.down }, (_, i) => ({ y: i * step("down") }));
  const faces = pile.up.map((code, i) => ({ code, y: pile.down * step("down") + i * step("up") }));
  return [...backs, ...faces].map((spot) => ({ ...spot, x: 0, y: Math.round(spot.y) }));
}

function stack({ down, up, loose }, fan, cardWidth, column) {
  const thickness = Math.ceil(down / 6);
  const backs = Array.from({ length: thickness }, (_, i) => ({ x: -1.5 * i, y: -i }));
  const deepest = loose.length ? up.length - up.indexOf(loose[0]) : 0;
  const shown = Math.min(Math.max(fan, deepest), up.length);
  const step = Math.min(cardWidth * 0.26, column / Math.max(shown - 1, 1));
  // Two more lie underneath, to be seen while the cards above them are on their way.
  const faces = up.slice(-shown - 2).map((code, i, all) => {
    const place = i - (all.length - shown);
    return { code, x: Math.round(Math.max(place, 0) * step), y: 0, buried: place < 0 };
  });
  return [...backs, ...faces];
}
