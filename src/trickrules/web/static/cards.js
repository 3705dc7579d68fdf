// Cards. The library draws their faces, and each scene says what its cards are called.
import { el, styled } from "./dom.js";

const drawings = new CSSStyleSheet();
document.adoptedStyleSheets = [drawings];

/** `faces` has an SVG for each card's text, and the back's for no text. */
export function learnFaces({ "": back, ...faces }) {
  const url = (svg) => `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
  const rules = Object.entries(faces).map(([text, svg]) => `.card[data-card="${CSS.escape(text)}"] > i { background-image: ${url(svg)} }`);
  drawings.replaceSync(`:root { --back: ${url(back)} } ${rules.join("")}`);
}

/** Without a text, a card's back. Only the picture inside ever moves, so a tap finds it at once. */
export function card(scene, text, tag = "div") {
  const node = el(tag, { className: text ? "card" : "card back" }, el("i", {}));
  if (!text) return node;
  node.dataset.card = text;
  return Object.assign(node, { ariaLabel: scene.cards[text].name, role: tag === "div" ? "img" : null });
}

/** A card as small as a word. */
export function chip(scene, text) {
  const { label, colour, name } = scene.cards[text];
  return styled(el("b", { className: "chip", role: "img", ariaLabel: name }, label), { colour });
}

/** An area's cards: those that the seat knows face up with their labels, and the rest face down. */
export function cardsOf(scene, { groups, labels, count }) {
  const known = groups.flat();
  return Array.from({ length: count }, (_, place) => {
    const node = styled(card(scene, known[place]), { place });
    if (labels[place]) {
      node.append(el("small", { className: "label" }, labels[place]));
      node.ariaLabel += `, ${labels[place]}`;
    }
    return node;
  });
}
