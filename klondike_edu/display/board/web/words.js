// Cards and piles in words, for the eye and for screen readers.

const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const KEYS_HELP =
  "Arrows or numbers choose, Enter picks up and puts down, Esc lets go. D draws, S sends to a " +
  "suit pile, U undoes, R redoes, H hints, P pauses, F finishes.";

export const SILENCE =
  "Python isn't answering. If a cell is running, your moves will be made when it ends. " +
  "If the kernel was restarted, run this cell again.";

export function cardWords([rank, suit]) {
  if (rank === "X") return suit === "R" ? "red joker" : "black joker";
  return `${RANK_WORDS[rank] ?? rank} of ${SUIT_WORDS[suit]}`;
}

const pileWords = (name) => name.replace(/\d*$/, " pile $&").trim();

export function pileLabel(name, { down, up, spent }) {
  const parts = [pileWords(name)];
  if (down) parts.push(`${down} face down`);
  if (up.length) parts.push(`${up.length} face up`, `${cardWords(up.at(-1))} on top`);
  if (!down && !up.length) parts.push("empty");
  if (!down && spent !== undefined) parts.push(spent ? "no redeal" : "press to redeal");
  return parts.join(", ");
}

export function topCards(names, piles) {
  const showing = names.filter((name) => piles[name].up.length);
  return showing.map((name) => `${cardWords(piles[name].up.at(-1))} on ${pileWords(name)}.`).join(" ");
}
