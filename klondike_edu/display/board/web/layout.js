// Where each pile and card goes, in pixels, for a table of a given size.

export const TOP_ROW = { deck: 0, discard: 1, clubs: 3, diamonds: 4, hearts: 5, spades: 6 };
export const TABLE_ROW = [1, 2, 3, 4, 5, 6, 7].map((number) => `table${number}`);
export const PILES = [...Object.keys(TOP_ROW), ...TABLE_ROW];

export const columnOf = (name) => TOP_ROW[name] ?? TABLE_ROW.indexOf(name);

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

export function layOut(scene, width, room) {
  const usual = 2 + ROW_GAP + 1.45; // The card heights that the table has room for at the least.
  const column = Math.min((width - 2 * MARGIN) / 7, (1.1 * room) / usual);
  const longest = Math.max(...TABLE_ROW.map((name) => spread(scene.piles[name], TIGHT)));
  const needed = Math.max(2 + ROW_GAP + longest, usual);
  const fitted = Math.max((room - MARGIN) / needed, SMALLEST);
  const cardWidth = Math.floor(Math.min(column * 0.9, fitted / SHAPE));
  const cardHeight = cardWidth * SHAPE;
  // A narrow table has small cards, and needs no more height than its longest pile can use.
  const height = Math.max(Math.min(room, cardHeight * 5.2), cardHeight * needed + MARGIN);
  const piles = {};
  for (const name of PILES) {
    const pile = scene.piles[name];
    const x = Math.round(width / 2 + column * (columnOf(name) - 3) - cardWidth / 2);
    const y = name in TOP_ROW ? 0 : Math.round(cardHeight * (1 + ROW_GAP));
    const depth = name in TOP_ROW ? cardHeight : height - y - MARGIN;
    const spots =
      name in TOP_ROW
        ? stack(pile, name === "discard" ? scene.fan : 1, cardWidth, column)
        : cascade(pile, depth / cardHeight - 1, cardHeight);
    piles[name] = { x, y, depth, spots };
  }
  return { width, height, column, cardWidth, cardHeight, piles };
}

// A spot is a card's place within its pile. It has a code if the card is face up.
function cascade(pile, room, cardHeight) {
  const [most, least] = [spread(pile, ROOMY), spread(pile, TIGHT)];
  const ease = most <= room ? 1 : Math.max(room - least, 0) / (most - least);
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
