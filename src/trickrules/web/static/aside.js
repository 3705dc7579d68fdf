// What has happened so far: the score sheet, the auction, the last trick and the log.
import { card } from "./cards.js";
import { $, box, el, grid, sentence } from "./dom.js";
import { word } from "./words.js";

const MAX_LINES = 400;

export function drawAside({ scene, row_steps, log }, lookBack) {
  const cell = (number, down, across) => across || down >= row_steps.length
    ? number
    : el("button", { ariaLabel: word("look_back", { number }), onclick: () => lookBack(row_steps[down]) }, number);
  // It is drawn again only if it has changed, or a button in it would lose the focus.
  const sheet = grid(scene.sheet, cell);
  if (sheet.textContent !== $("sheet").textContent) {
    $("sheet").replaceChildren(sheet);
    $("sheet").scrollTop = $("sheet").scrollHeight;
  }
  $("auction").replaceChildren(...(scene.auction ? [el("h2", {}, scene.auction.title), box("calls", grid(scene.auction))] : []));

  const trick = scene.recap.find(({ played_by }) => played_by.length);
  const played = trick?.groups.flat().map((text, n) => box("", card(text), el("small", {}, scene.plates[trick.played_by[n]].name)));
  $("last-trick").replaceChildren(...(trick ? [el("h2", {}, trick.title), box("played", played)] : []));

  // A new connection brings the whole log of this deal, so nothing is missing from it.
  if (log) $("lines").replaceChildren();
  $("lines").append(...(log ?? scene.news).map((text) => sentence(text)));
  while (!log && $("lines").children.length > MAX_LINES) $("lines").firstChild.remove();
}
