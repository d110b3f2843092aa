// How the piles and cards lie, in card heights and widths. table.css fits those to the window.

const ROW_GAP = 0.13;
const STRIP = { down: 0.09, up: 0.27 }; // How much of a covered card shows,
const TIGHTEST = 0.7; // and the share of that which is left when a long pile closes up.
const USUAL_SPREAD = 1.45; // Cards grow smaller only when a pile needs more than this.

const isSpread = (pile) => pile.role === "table";
const offset = ({ down }, index) => Math.min(index, down) * STRIP.down + Math.max(index - down, 0) * STRIP.up;
const spread = (pile) => (isSpread(pile) ? offset(pile, Math.max(pile.down + pile.up.length - 1, 0)) : 0);
const depth = (pile) => 1 + TIGHTEST * spread(pile);

// The names of the piles in each row, from the top.
export function rowsOf(piles) {
  return Object.values(Object.groupBy(Object.keys(piles), (name) => piles[name].row));
}

export function tableStyle(piles) {
  const rows = rowsOf(piles).map((names) => names.map((name) => piles[name]));
  const gaps = ROW_GAP * (rows.length - 1);
  const usual = gaps + rows.length + (rows.flat().some(isSpread) ? USUAL_SPREAD : 0);
  const least = rows.reduce((sum, row) => sum + Math.max(...row.map(depth)), gaps);
  const columns = 1 + Math.max(...rows.flat().map((pile) => pile.column));
  const heights = rows.map((row) => (row.some(isSpread) ? "1fr" : "auto")).join(" ");
  const sizes = `--k-columns:${columns};--k-gap:${ROW_GAP};--k-usual:${usual};--k-needed:${Math.max(least, usual)}`;
  return `${sizes};grid-template-rows:${heights}`;
}

export function pileStyle(name, piles) {
  const row = rowsOf(piles).findIndex((names) => names.includes(name));
  return `grid-area:${row + 1}/${piles[name].column + 1};min-height:calc(${depth(piles[name])} * var(--k-height))`;
}

// A spot is a card's place within its pile. It has a code if the card is face up.
export const spotsOf = (pile) => (isSpread(pile) ? cascade(pile) : stack(pile));

function cascade(pile) {
  return [...Array(pile.down), ...pile.up].map((code, index) => {
    const [roomy, share] = [offset(pile, index), offset(pile, index) / (spread(pile) || 1)];
    return { code, left: "0", top: `min(${roomy} * var(--k-height), ${share} * (100% - var(--k-height)))` };
  });
}

function stack({ down, up, loose, fan = 1 }) {
  const backs = Array.from({ length: Math.ceil(down / 6) }, (_, i) => ({ left: `${-1.5 * i}px`, top: `${-i}px` }));
  const deepest = loose.length ? up.length - up.indexOf(loose[0]) : 0;
  const shown = Math.min(Math.max(fan, deepest), up.length);
  const step = Math.min(26, 110 / (shown - 1));
  // Two more lie underneath, to be seen while the cards above them are on their way.
  const faces = up.slice(-shown - 2).map((code, i, all) => {
    const place = i - (all.length - shown);
    return { code, left: `${Math.max(place, 0) * step}%`, top: "0", buried: place < 0 };
  });
  return [...backs, ...faces];
}
