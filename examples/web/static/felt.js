// The table top. It goes by each zone's layout, and knows no game.
import { card, cardsOf } from "./cards.js";
import { box, el } from "./dom.js";

// Cells of a 3 × 3 grid, clockwise from the bottom. No two share one, so nothing is ever covered.
const COMPASS = ["3/2", "3/1", "2/1", "1/1", "1/2", "1/3", "2/3", "3/3"];

function placed(node, place, count, turn = 0) {
  if (count <= COMPASS.length) node.style.gridArea = COMPASS[(Math.round((8 * place) / count) + turn) % 8];
  return node;
}

function plate({ view, said, row }, seat) {
  const { name, role, score, notes } = said.seats[seat];
  const gain = row && el("b", { className: "gain" }, `(${row.points[seat] < 0 ? "" : "+"}${row.points[seat]})`);
  return box(
    `plate ${role && "ours"} ${seat === view.turn ? "to-act" : ""}`,
    el("b", { className: "name", title: name }, name),
    el("small", {}, role && [el("em", {}, role), " · "], el("span", { className: "unbroken" }, score), " ", gain),
    el("small", {}, notes.join(" · ")),
  );
}

/** A zone in brief: the top of a pile or the known cards of a row, and how many there are. */
export function brief(zone) {
  const known = zone.layout === "pile" ? zone.cards.slice(-1) : zone.cards;
  const cards = known.length ? known.map((text) => card(text)) : [card()];
  const count = known.length < zone.count && (zone.layout === "pile" || !known.length) && ` ${zone.count}`;
  return box("brief", el("span", {}, zone.title, count), box("fan", cards));
}

/** Seats round the edge, with the viewer at the bottom. `loose` zones lie in the middle. */
export function drawFelt(scene, zones, loose) {
  const { view, said } = scene;
  const players = view.scores.length;
  const crosses = zones.filter((zone) => zone.layout === "cross" && zone.owner !== null);
  const turn = (arms) => (crosses.length && arms === 4 ? 1 : 0); // Four arms make an X.
  const bySeat = (node, seat) => placed(node, (seat - (view.seat ?? 0) + players) % players, players, turn(players));
  const centre = zones.filter((zone) => zone.layout === "cross" && zone.owner === null);
  const hub = box("hub", loose.map(brief), centre.map((zone) =>
    box("brief centre", box("fan", zone.count ? cardsOf(zone) : box("card empty")), el("span", {}, zone.title))));

  // Where each seat has a whole cross, the viewer's is laid out and the others are rows above it.
  if (crosses.some((zone) => zone.count > 1)) {
    const own = crosses.find((zone) => zone.owner === view.seat) ?? crosses[0];
    const arms = cardsOf(own).map((node, place) => placed(node, place, own.count, turn(own.count)));
    const others = crosses.filter((zone) => zone !== own).map((zone) => box("other", plate(scene, zone.owner), box("fan", cardsOf(zone))));
    return box(`crosses others-${others.length}`, others, box("own", plate(scene, own.owner), box("middle", arms, hub)));
  }

  const played = zones.filter((zone) => zone.layout === "trick").flatMap((trick) =>
    trick.cards.map((text, place) => {
      const [node, seat] = [card(text), trick.played_by[place]];
      node.classList.toggle("winner", seat === trick.owner);
      node.ariaLabel = `${said.seats[seat].name}: ${node.ariaLabel}`;
      return bySeat(node, seat);
    }));
  const arms = crosses.flatMap((zone) => cardsOf(zone).map((node) => bySeat(node, zone.owner)));
  const plates = view.scores.map((_, seat) => bySeat(plate(scene, seat), seat));
  return box("ring", plates, box("middle", played, arms, hub));
}
