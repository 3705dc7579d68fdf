// Cards, from their text: "TD" is the ten of diamonds, and "RJ" the red joker.
import { box, el } from "./dom.js";
import { word } from "./words.js";

export const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
export const colour = (suit) => (["D", "H", "R"].includes(suit) ? "red" : "");

/** How a game's own cards look, by their texts. */
export const looks = new Map();

/** Without a text, a card's back. */
export function card(text, tag = "div") {
  if (!text) return box("card back");
  const [letter, suit] = text;
  const rank = letter === "T" ? "10" : letter;
  const joker = word(`card.${text}`);
  const node = el(tag, {
    className: `card ${colour(joker ? letter : suit)}`,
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

/** Those that the seat knows face up, and the rest face down. */
export const cardsOf = (zone) => Array.from({ length: zone.count }, (_, place) => card(zone.cards[place]));
