// The table top. It goes by each area's place and layout, and knows no game.
import { card, cardsOf } from "./cards.js";
import { box, el, grid } from "./dom.js";
import { word } from "./words.js";

// Cells of a 3 × 3 grid, clockwise from the bottom. No two share one, so nothing is ever covered.
const COMPASS = ["3/2", "3/1", "2/1", "1/1", "1/2", "1/3", "2/3", "3/3"];
const ROWS_OF_CALLS = 4; // On the felt. The whole auction is beside the table.

function placed(node, place, count, turn = 0) {
  if (count <= COMPASS.length) node.style.gridArea = COMPASS[(Math.round((8 * place) / count) + turn) % 8];
  return node;
}

function plate({ name, role, score, gain, notes, is_to_act, is_leading }) {
  const star = is_leading && el("span", { className: "leader", role: "img", ariaLabel: word("leads"), title: word("leads") }, "★");
  return box(
    `plate ${role && "ours"} ${is_to_act ? "to-act" : ""}`,
    el("b", { className: "name", title: name }, name),
    el("small", {}, role && [el("em", {}, role), " · "], el("span", { className: "unbroken" }, score, star), gain && [" ", el("b", { className: "gain" }, `(${gain})`)]),
    el("small", {}, notes.join(" · ")),
  );
}

/** An area in brief: the top of a pile or the known cards of a row, and how many there are. */
export function brief({ title, layout, groups, count }) {
  const known = layout === "pile" ? groups.flat().slice(-1) : groups.flat();
  const cards = known.length ? known.map((text) => card(text)) : [card()];
  return box("brief", el("span", {}, title, (layout === "pile" || !known.length) && ` ${count}`), box("fan", cards));
}

function calls({ auction, is_calling }) {
  if (!auction || !is_calling) return null;
  const rows = auction.rows.slice(-ROWS_OF_CALLS);
  const earlier = rows.length < auction.rows.length ? [auction.columns.map(() => "⋮")] : [];
  return box("calls", grid({ ...auction, rows: [...earlier, ...rows] }));
}

/** Seats round the edge, with the viewer at the bottom. */
export function drawFelt(scene) {
  const { seat, plates } = scene;
  const laidOut = scene.areas.filter(({ place }) => place === "felt");
  const crosses = laidOut.filter(({ layout, owner }) => layout === "cross" && owner !== null);
  const turn = (arms) => (crosses.length && arms === 4 ? 1 : 0); // Four arms make an X.
  const bySeat = (node, owner) => placed(node, (owner - (seat ?? 0) + plates.length) % plates.length, plates.length, turn(plates.length));
  const centres = laidOut.filter(({ layout, owner }) => layout === "cross" && owner === null).map((area) =>
    box("brief centre", box("fan", area.count ? cardsOf(area) : box("card empty")), el("b", {}, area.caption), el("span", {}, area.title)));
  const hub = box("hub", scene.areas.filter(({ place }) => place === "middle").map(brief), centres);

  // Where each seat has a whole cross, the viewer's is laid out and the others are rows above it.
  if (crosses.some(({ count }) => count > 1)) {
    const own = crosses.find(({ owner }) => owner === seat) ?? crosses[0];
    const arms = cardsOf(own).map((node, place) => placed(node, place, own.count, turn(own.count)));
    const others = crosses.filter((area) => area !== own).map((area) => box("other", plate(plates[area.owner]), box("fan", cardsOf(area))));
    return [box("crosses", others, box("own", plate(plates[own.owner]), box("middle", arms, hub)))];
  }

  const played = laidOut.filter(({ layout }) => layout === "trick").flatMap((trick) =>
    cardsOf(trick).map((node, place) => {
      const player = trick.played_by[place];
      node.classList.toggle("winner", player === trick.owner);
      node.ariaLabel = `${plates[player].name}: ${node.ariaLabel}`;
      return bySeat(node, player);
    }));
  const arms = crosses.flatMap((area) => cardsOf(area).map((node) => bySeat(node, area.owner)));
  const ring = box("ring", plates.map((each) => bySeat(plate(each), each.seat)), box("middle", played, arms, hub));
  return [ring, calls(scene)].filter(Boolean);
}
