// The hands and the buttons: every legal move is one card or one button.
import { card } from "./cards.js";
import { box, el } from "./dom.js";
import { explain } from "./player.js";
import { word } from "./words.js";

const LONGEST_ROW = 14; // A longer hand is cut into rows, which lie side by side where they fit.

/** A button is the same button, when the table is drawn again, if it has the same `key`. */
export const button = (key, text, onclick, className = "") => el("button", { value: key, className: `button ${className}`, onclick }, text);

/** The open hands, with the viewer's own last. `player` is told of a card that is tapped. */
export function drawHands(scene, player) {
  const onCards = new Map(scene.moves.flatMap(({ moves }) => moves).map((move) => [move.card, move]));
  const isPicking = scene.to_choose > 0 && !player.hasChosen;

  function choosable(text, area) {
    const move = area.is_played_from ? onCards.get(text) : undefined;
    const canPick = isPicking && area.is_played_from && !scene.dimmed[text];
    const reason = scene.dimmed[text] ?? (scene.moves.length ? scene.prompt : word("too_early"));
    const onclick = () => (canPick ? player.pick(text) : move ? player.act(move.text) : explain(reason));
    const isAllowed = canPick || Boolean(move);
    const node = Object.assign(card(scene, text, "button"), { value: text, onclick, title: isAllowed ? "" : reason, ariaDisabled: String(!isAllowed) });
    if (scene.to_choose) node.ariaPressed = String(player.draft.picked.includes(text));
    node.classList.toggle("advised", player.advised.includes(move?.text));
    node.classList.toggle("new", player.received.includes(text));
    return node;
  }

  const hands = scene.areas.filter(({ place }) => place === "hand").sort((a, b) => (a.owner === scene.seat) - (b.owner === scene.seat));
  // While cards are not being chosen, such as in an auction, they stay easy to read.
  const mood = isPicking ? "picking" : scene.moves.some(({ moves }) => moves[0].card) ? "choosing" : "";
  return hands.flatMap((area) => {
    const cards = area.groups.flat().map((text) => (scene.seat === null ? card(scene, text) : choosable(text, area)));
    const size = Math.ceil(cards.length / Math.ceil(cards.length / LONGEST_ROW));
    const rows = Array.from({ length: Math.ceil(cards.length / size) }, (_, n) => box("row", cards.slice(n * size, (n + 1) * size)));
    const hand = el("div", { className: `hand ${area.owner === scene.seat ? "own" : ""} ${mood}`, role: "group", ariaLabel: area.title }, rows);
    return hands.length > 1 || area.owner !== scene.seat ? [el("small", {}, area.title), hand] : [hand];
  });
}

/** Buttons for the moves that no card stands for. Groups with titles are shown one at a time. */
export function drawMoves(scene, player) {
  if (scene.to_choose) return player.hasChosen ? [] : [confirmButton(scene, player)];

  function plain({ text, short, label }) {
    const node = button(text, short, () => player.act(text), /[♥♦]/.test(short) ? "red" : "");
    node.classList.toggle("advised", player.advised.includes(text));
    return Object.assign(node, { ariaLabel: label });
  }
  const untitled = scene.moves.filter(({ title }) => !title).flatMap(({ moves }) => moves.filter((move) => !move.card).map(plain));
  const titled = scene.moves.filter(({ title }) => title);
  if (!titled.length) return untitled;

  const open = titled.find(({ title }) => title === player.draft.group) ?? titled[0];
  const tabs = titled.map(({ title }) =>
    el("label", {}, el("input", { type: "radio", name: "group", checked: title === open.title, onclick: () => player.open(title) }), title));
  return [el("div", { className: "sizes line", role: "radiogroup", ariaLabel: word("which_moves") }, tabs), box("line", open.moves.map(plain)), ...untitled];
}

function confirmButton({ to_choose }, { draft: { picked }, confirm }) {
  const text = word("confirm", { picked: picked.length, count: to_choose });
  return Object.assign(button("confirm", text, confirm, "main"), { ariaDisabled: String(picked.length !== to_choose) });
}

// Tab works as ever. The arrow keys also go from one legal move to the next.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // One press, one move.
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.closest("input, select, textarea, dialog")) return;
  const moves = [...document.querySelectorAll(".hand [aria-disabled=false], #moves button")];
  const place = moves.indexOf(document.activeElement);
  moves.at(place < 0 ? Math.min(step, 0) : (place + step) % moves.length)?.focus();
});
