// The hands and the buttons: every legal action is one card or one button.
import { SIGNS, card, colour } from "./cards.js";
import { box, el } from "./dom.js";
import { word } from "./words.js";

const MANY = 12; // Bids, beyond which they are shown one size at a time.

/** A button's `key` lets the keyboard's focus stay on it when the table is drawn again. */
export const button = (key, text, onclick, className = "") => el("button", { value: key, className, onclick }, text);

/** Returns the hands, and buttons for the actions that no card stands for. */
export function drawControls({ view, said }, hands, act, explain) {
  const legal = view.legal_actions.map((action, place) => ({ ...action, label: said.actions[place] }));
  const onCards = new Set();

  function choosable(text, zone) {
    const isDue = [null, undefined, zone.owner].includes(view.details?.to_play);
    const [action, another] = legal.filter((each) => isDue && each.card === text);
    const isEarly = view.turn !== view.seat;
    const reason = action ? "" : isEarly ? word("too_early") : (said.refusals?.[text] ?? said.prompt);
    if (action && !another) onCards.add(action);
    const onclick = () => (action && !another ? act(action) : explain(reason || word("your_turn", { task: word("do.other") })));
    const node = Object.assign(card(text, "button"), { value: text, onclick, title: reason, ariaDisabled: String(!action) });
    node.classList.toggle("new", Boolean(view.details?.received?.includes(text) && !view.details.tricks?.length));
    return node;
  }

  const rows = hands.flatMap((zone) => {
    const cards = zone.cards.map((text) => (view.seat === null ? card(text) : choosable(text, zone)));
    // While cards are not being chosen, such as in an auction, they stay easy to read.
    const className = `hand ${zone.owner === view.seat ? "own" : ""} ${legal.some((action) => action.card) ? "choosing" : ""}`;
    const row = el("div", { className, role: "group", ariaLabel: zone.title }, cards);
    return hands.length > 1 || zone.owner !== view.seat ? [el("small", {}, zone.title), row] : [row];
  });
  return [rows, buttons(legal.filter((action) => !onCards.has(action)), act)];
}

function buttons(actions, act) {
  function plain(action) {
    const short = word(`short.${action.type}`, action);
    return Object.assign(button(action.text, short ?? action.label, () => act(action)), { ariaLabel: action.label });
  }
  const bids = actions.filter((action) => "tricks" in action && "trump" in action);
  if (bids.length <= MANY) return actions.map(plain);

  const suits = box("line");
  function showSize(size) {
    suits.replaceChildren(...bids.filter((bid) => bid.tricks === size).map((bid) => {
      const short = `${size}${SIGNS[bid.trump] ?? ` ${word("no_trump_sign")}`}`;
      return Object.assign(button(bid.text, short, () => act(bid), colour(bid.trump)), { ariaLabel: bid.label });
    }));
  }
  const sizes = [...new Set(bids.map((bid) => bid.tricks))].map((size, place) =>
    el("label", {}, el("input", { type: "radio", name: "size", checked: !place, onchange: () => showSize(size) }), String(size)));
  showSize(bids[0].tricks);
  const others = actions.filter((action) => !bids.includes(action));
  return [el("div", { className: "line sizes", role: "radiogroup", ariaLabel: word("bid_size") }, sizes), suits, box("line", others.map(plain))];
}

// Tab works as ever. The arrow keys also go from one legal move to the next.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // One press, one move.
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.closest("input, select, dialog")) return;
  const moves = [...document.querySelectorAll(".hand [aria-disabled=false], #moves button")];
  const place = moves.indexOf(document.activeElement);
  moves.at(place < 0 ? Math.min(step, 0) : (place + step) % moves.length)?.focus();
});
