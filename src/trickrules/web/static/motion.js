// Cards move when they are dealt, played and gathered. Other motion is in table.css.
import { $, box, el, styled } from "./dom.js";

const GLIDE = { duration: 320, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" };
const DEALING = 35; // Milliseconds from one card to the next.

const all = (selector) => [...$("screen").querySelectorAll(selector)];
const isWanted = () => matchMedia("(prefers-reduced-motion: no-preference)").matches && !document.hidden;

/** The middle of a card's picture, which in a hand is wider than its button, or of a seat. */
function spotOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + (node.matches(".card") ? node.firstChild.offsetWidth : width) / 2, y: top + height / 2 };
}

const seatAt = (seat) => spotOf(all(`.seat[data-seat="${seat}"]`)[0] ?? $("felt"));
const shift = (from, to) => `${to.x - from.x}px ${to.y - from.y}px`;

/** Call `draw`, and then move each card from where it was to where it has been put. */
export function withMotion(draw) {
  if (!isWanted()) return draw();
  const before = new Map(all("#felt .card, #hands .card").map((node) => [node, spotOf(node)]));
  const trick = all(".middle > .card[data-seat]");
  const winner = all(".winner")[0]?.dataset.seat;
  draw();

  const gone = [...before.keys()].filter((node) => !node.isConnected);
  const cards = all(".hand .card, .backs .card, .middle > .card[data-seat], .middle > .back").map((node) => [node, spotOf(node)]);
  const stock = spotOf($("felt"));
  for (const [node, spot] of cards) {
    const { card, seat } = node.dataset;
    const was = before.get(node) ?? before.get(gone.find((old) => card && old.dataset.card === card));
    const from = was ?? (seat ? seatAt(seat) : stock);
    if (before.has(node) && (!card || Math.hypot(from.x - spot.x, from.y - spot.y) < 2)) continue;
    const delay = was || seat ? 0 : DEALING * [...node.parentNode.children].indexOf(node);
    node.firstChild.animate([{ translate: shift(spot, from), offset: 0, ...(!was && { opacity: 0, scale: 0.6 }) }], { ...GLIDE, delay });
  }
  if (winner) for (const node of trick.filter((each) => !each.isConnected)) gather(node, before.get(node), seatAt(winner));
}

function gather(node, from, to) {
  const size = getComputedStyle($("felt")).getPropertyValue("--card");
  const ghost = styled(box("ghost", node), { card: size, x: `${from.x}px`, y: `${from.y}px` });
  document.body.append(Object.assign(ghost, { inert: true }));
  node.animate({ translate: shift(from, to), scale: 0.4, opacity: [1, 1, 0] }, { duration: 420, easing: "ease-in" }).onfinish = () => ghost.remove();
}

/** Take away a cross that is face up, so that the next has its own moment of being turned. */
export function clearCross() {
  if (!all(".cross [data-card]").length) return;
  for (const id of ["felt", "result"]) $(id).replaceChildren();
  document.getAnimations(); // This makes the browser notice, and so start its animations afresh.
}

/** Suits rain on a winner's table. */
export function confetti() {
  const piece = (_, n) => styled(el("i", {}, "♠♥♣♦"[n % 4]), { x: (n * 37) % 100, late: (n * 7) % 16 });
  return el("div", { className: "confetti", ariaHidden: "true" }, Array.from({ length: 28 }, piece));
}
