// Cards, and one drawing function for each kind of table.
import { el } from "./dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

export const label = (text) => text.replace(/ ([CDHS])$/, (_, suit) => SUITS[suit][0]);

/** A card from its text, such as "TD". Without a text, its back. */
export function card(text, tag = "div") {
  if (!text) return el("div", { className: "card back" });
  const [rank, suit] = text;
  const [sign, name] = SUITS[suit] ?? ["★"];
  const node = el(tag, {
    className: `card ${/^R|[DH]$/.test(text) ? "red" : "black"}`,
    ariaLabel: name ? `${RANKS[rank] ?? rank} of ${name}` : "joker",
  }, el("b", {}, name ? rank.replace("T", "10") : "Jk"), el("i", {}, sign));
  if (tag === "div") node.role = "img";
  node.dataset.card = text;
  return node;
}

const cardsOf = (zone) => Array.from({ length: zone.count }, (_, place) => card(zone.cards[place]));
const box = (className, ...children) => el("div", { className }, ...children);

/** Put a node on a circle round its parent's middle. Degrees go clockwise from the top. */
function at(degrees, across, down, node) {
  const turn = (degrees * Math.PI) / 180;
  node.classList.add("placed");
  node.style.left = `${50 + across * Math.sin(turn)}%`;
  node.style.top = `${50 - down * Math.cos(turn)}%`;
  return node;
}

function plate(view, seat, nameOf, ...notes) {
  const lines = [`${view.scores[seat]} points`, ...notes.filter(Boolean)];
  return box(`plate ${seat === view.turn ? "to-act" : ""}`, el("b", {}, nameOf(seat)), lines.map((line) => el("small", {}, line)));
}

/** Seats round a trick, with the viewer at the bottom. */
export function drawTricks(view, nameOf, showLastTrick) {
  const { auction = [], contract, tricks_won: won, phase, dummy, sitting_out: out = [] } = view.details;
  const isPlaying = contract !== null || phase === "play" || phase === "over";
  const bearing = (seat) => 180 + (360 * (seat - (view.seat ?? 0))) / view.scores.length;
  const trick = showLastTrick ? view.recap[0] : view.zones.find((zone) => zone.layout === "trick");
  const seats = view.scores.map((_, seat) => {
    // Each seat's latest call. Once there is a declarer, only the call that fixed the trump.
    const call = contract?.declarer === undefined
      ? auction.findLast((called) => called.seat === seat)
      : contract.declarer === seat && auction.findLast((called) => "trump" in called.call);
    const role = seat === dummy ? "dummy" : out.includes(seat) && "sits out";
    const taken = isPlaying && won && `${won[seat]} ${won[seat] === 1 ? "trick" : "tricks"}`;
    return at(bearing(seat), 38, 38, plate(view, seat, nameOf, call && label(call.call.text), role, taken));
  });
  const played = trick.cards.map((text, place) => {
    const seat = trick.played_by[place];
    const node = at(bearing(seat), 14, 13, card(text));
    node.classList.toggle("winner", seat === trick.owner);
    return node;
  });
  const aside = view.zones.filter((zone) => zone.owner === null && zone.layout === "row");
  return box("round-table", seats, played, box("aside", aside.map((zone) => box("", cardsOf(zone), zone.name))));
}

/** The cross as it was turned up, with each sum. Before the first pile, the cross face down. */
export function drawCross(view, nameOf) {
  const { last_result: result, layout } = view.details;
  const zones = (result ? view.recap : view.zones).filter((zone) => zone.layout === "cross");
  const hands = zones.filter((zone) => zone.owner !== null);
  const middle = zones.find((zone) => zone.owner === null);
  const centre = () => at(0, 0, 0, box("centre", box("fan", cardsOf(middle)), result ? `centre ${result.centre_value}` : "centre"));
  const sum = (seat) => box("sum", plate(view, seat, nameOf), result?.scores[seat].text ?? "");
  const caption = box("caption", result ? "The last round, turned up" : "Nobody has seen these cards");
  if (layout === "table") {
    const arms = hands.map((hand, n) => at(-45 - (360 * n) / hands.length, 40, 39, box("arm", cardsOf(hand), el("span", {}, nameOf(hand.owner)))));
    return box("crosses", caption, box("cross", arms, centre()), box("sums", hands.map((hand) => sum(hand.owner))));
  }
  const angle = (n, count) => (count === 4 ? [-45, 45, 225, 135][n] : -45 + (360 * n) / count);
  return box("crosses", caption, hands.map((hand) => {
    const arms = cardsOf(hand).map((node, n) => at(angle(n, hand.count), 41, 39, node));
    return box("", box("cross", arms, centre()), sum(hand.owner));
  }));
}
