// Cards, from their text: "TD" is the ten of diamonds, and "RJ" the red joker.
import { box, el } from "./dom.js";
import { word } from "./words.js";

const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** How a game's own cards look, by their texts. */
export const looks = new Map();

/** Without a text, a card's back. */
export function card(text, tag = "div") {
  if (!text) return box("card back");
  const [letter, suit] = text;
  const rank = letter === "T" ? "10" : letter;
  const joker = word(`card.${text}`);
  const node = el(tag, {
    className: `card ${/^R|[DH]$/.test(text) ? "red" : ""}`,
    ariaLabel: joker ?? word("card", { rank: word(`rank.${rank}`) ?? rank, suit: word(`suit.${suit}`) }),
  }, el("b", {}, joker ? "Jk" : rank), el("i", {}, SIGNS[suit] ?? "★"));
  if (looks.has(text)) {
    const look = looks.get(text);
    node.replaceChildren(el("b", {}, look.corner), el("i", {}, look.symbol));
    Object.assign(node, { className: "card", ariaLabel: look.name }).style.color = look.colour;
  }
  if (tag === "div") node.role = "img";
  node.dataset.card = text;
  return node;
}

/** An area's cards: those that the seat knows face up with their labels, and the rest face down. */
export function cardsOf({ groups, labels, count }) {
  const known = groups.flat();
  return Array.from({ length: count }, (_, place) => {
    const node = card(known[place]);
    if (labels[place]) {
      node.append(el("small", { className: "label" }, labels[place]));
      node.ariaLabel += `, ${labels[place]}`;
    }
    return node;
  });
}
