// The table top. It goes by each area's place and layout, and knows no game.
import { card, cardsOf, chip } from "./cards.js";
import { box, el, grid, styled } from "./dom.js";
import { word } from "./words.js";

// For each number of seats, their points of the compass, clockwise from the viewer's.
const POINTS = ["", "s", "s n", "s nw ne", "s w n e", "s sw nw ne se", "s sw nw n ne se", "s sw w nw ne e se", "s sw w nw n ne e se"];
const CROSS = "sw nw ne se"; // Four arms make an X.
const ROWS_OF_CALLS = 4; // On the felt. The whole auction is beside the table.
const MOST_BACKS = 24;

const pointsOf = (count, isCross) => (isCross && count === 4 ? CROSS : POINTS[count] ?? "").split(" ");
const areasAt = (scene, place) => scene.areas.filter((area) => area.place === place);
const isHand = ({ name, layout }) => name === "hand" && layout === "row";

function placed(node, point) {
  if (point) node.style.gridArea = point;
  return node;
}

/** The trump and the contract, and below them what else is known of the table. */
export function drawAbout(scene) {
  const { trump, contract, status } = scene;
  const saysTrump = trump && scene.facts.find((fact) => fact.includes(trump.label));
  const badge = trump && el("div", { className: "trump", role: "img", ariaLabel: `${word("trump")}: ${trump.name}` },
    styled(el("b", {}, trump.label), { colour: trump.colour }), el("small", {}, word("trump")));
  const [start, ...rest] = contract ? status.split(contract) : [status];
  const aside = areasAt(scene, "aside");
  const faceUp = aside.filter((area) => area.groups.length && !isHand(area));
  const counted = aside.filter((area) => !faceUp.includes(area)).map(({ title, groups, count }) =>
    el("span", { className: "aside" }, title, " ", groups.length ? groups.flat().map((text) => chip(scene, text)) : String(count)));
  const facts = scene.facts.filter((fact) => fact !== saysTrump).map((fact) => el("span", { className: "fact" }, fact));
  return [
    badge,
    box("lines",
      el("p", { id: "status" }, start, contract && el("strong", {}, contract), rest.join(contract).replace(/^[.。]$/, "")),
      el("p", { id: "facts" }, facts, counted)),
    faceUp.length > 0 && box("tray", faceUp.map((area) => brief(scene, area))),
  ];
}

/** An area in brief: the top of a pile or the known cards of a row, and how many there are. */
function brief(scene, { title, layout, groups, count }) {
  const all = groups.flat();
  const known = layout === "pile" && !scene.is_scored ? all.slice(-1) : all;
  const cards = known.length ? known.map((text) => card(scene, text)) : [card(scene)];
  return box(`brief ${known.length ? "" : "pile"}`, box("fan", cards), el("span", {}, title, known.length < count && ` ${count}`));
}

function plate(scene, { seat, name, role, score, gain, notes, is_to_act, is_leading }) {
  const star = is_leading && el("span", { className: "leader", role: "img", ariaLabel: word("leads"), title: word("leads") }, "★");
  const note = (text) => el("span", {}, text);
  return box(
    `plate ${role && "ours"} ${is_to_act ? "to-act" : ""} ${scene.winners?.includes(seat) ? "won" : ""}`,
    el("b", { className: "name", title: name }, name),
    el("small", {}, role && el("em", {}, role), el("span", {}, score, star), gain && el("b", { className: `gain ${gain[0] === "-" ? "loss" : ""}` }, gain)),
    notes.length > 0 && el("small", { className: "notes" }, notes.map(note)),
  );
}

/** A plate, with the backs of the cards that its seat holds, and its call. */
function seatOf(scene, each) {
  const held = scene.areas.find((area) => isHand(area) && area.owner === each.seat && area.place !== "hand")?.count ?? 0;
  const count = Math.min(held, MOST_BACKS);
  const backs = Array.from({ length: count }, (_, place) => styled(card(scene), { turn: (place - (count - 1) / 2) / Math.max(count, 8) }));
  const column = scene.auction?.columns.indexOf(each.name);
  const call = scene.is_calling && scene.auction?.rows.length === 1 && scene.auction.rows[0][column];
  const hasRoom = each.seat !== scene.seat && !scene.is_scored && scene.areas.some(isHand);
  const node = box("seat", hasRoom && el("div", { className: "backs", role: "img", ariaLabel: word("holds", { count: held }) }, backs),
    plate(scene, each), call && el("b", { className: `call ${/[♥♦]/.test(call) ? "red" : ""}` }, call));
  node.dataset.seat = each.seat;
  return node;
}

/** A first round of calls is shown by the plates, and a longer auction in columns. */
function calls({ auction, is_calling }) {
  if (!is_calling || !(auction?.rows.length > 1)) return null;
  const rows = auction.rows.slice(-ROWS_OF_CALLS);
  const earlier = rows.length < auction.rows.length ? [auction.columns.map(() => "⋮")] : [];
  return box("calls", grid({ ...auction, rows: [...earlier, ...rows] }));
}

/** Seats round the edge, with the viewer at the bottom. */
export function drawFelt(scene) {
  const { plates } = scene;
  const laidOut = areasAt(scene, "felt");
  const crosses = laidOut.filter(({ layout, owner }) => layout === "cross" && owner !== null);
  const centres = laidOut.filter(({ layout, owner }) => layout === "cross" && owner === null).map((area) =>
    box("brief centre", box("fan", area.count ? cardsOf(scene, area) : box("card empty", el("i", {}))), el("b", {}, area.caption), el("span", {}, area.title)));
  const hub = box("hub", areasAt(scene, "middle").map((area) => brief(scene, area)), centres);

  // Where each seat has a whole cross, the viewer's is laid out and the others are rows above it.
  if (crosses.some(({ count }) => count > 1)) {
    const own = crosses.find(({ owner }) => owner === scene.seat) ?? crosses[0];
    const arms = cardsOf(scene, own).map((node, place) => placed(node, pointsOf(own.count, true)[place]));
    const others = crosses.filter((area) => area !== own).map((area) => box("other", plate(scene, plates[area.owner]), box("fan", cardsOf(scene, area))));
    return box("crosses", others, box("own", plate(scene, plates[own.owner]), box("middle cross", arms, hub)));
  }

  const points = pointsOf(plates.length, crosses.length > 0);
  const pointOf = (seat) => points[(seat - (scene.seat ?? 0) + plates.length) % plates.length];
  const played = laidOut.filter(({ layout }) => layout === "trick").flatMap((trick) =>
    cardsOf(scene, trick).map((node, place) => {
      const seat = (node.dataset.seat = trick.played_by[place]);
      node.classList.toggle("winner", seat === trick.owner);
      node.ariaLabel = `${plates[seat].name}: ${node.ariaLabel}`;
      return placed(node, pointOf(seat));
    }));
  const arms = crosses.flatMap((area) => cardsOf(scene, area).map((node) => placed(styled(node, { place: area.owner }), pointOf(area.owner))));
  const kind = arms.length ? "cross" : hub.children.length && !played.length ? "free" : plates.length < 7 ? "close" : "";
  const at = (...wanted) => wanted.flatMap((point) => plates.filter(({ seat }) => (pointOf(seat) || "n") === point).map((each) => seatOf(scene, each)));
  return [
    box("ring",
      box("side", at("nw", "n", "ne")),
      box("across", box("side", at("w")), box(`middle ${kind}`, played, arms, hub), box("side", at("e"))),
      box("side", at("sw", "s", "se"))),
    calls(scene),
  ];
}
