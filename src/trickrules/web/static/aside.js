// What has happened so far: the score sheet, the auction, the last trick and the log.
import { card } from "./cards.js";
import { $, box, el, grid, put, sentence } from "./dom.js";
import { word } from "./words.js";

const MAX_LINES = 400;

/** `lookBack` is told of a row of the sheet that is tapped, counting from 1. */
export function drawAside(scene, lookBack) {
  const { sheet, auction, plates } = scene;
  const cell = (number, down, across) => across || down === sheet.rows.length - 1
    ? number
    : el("button", { ariaLabel: word("look_back", { number }), onclick: () => lookBack(down + 1) }, number);
  const hasGrown = $("sheet").querySelectorAll("tbody tr").length !== sheet.rows.length;
  put($("sheet"), grid(sheet, cell));
  if (hasGrown) $("sheet").scrollTop = $("sheet").scrollHeight;
  put($("auction"), auction && [el("h2", {}, auction.title), box("calls", grid(auction))]);

  const trick = scene.recap.find(({ played_by }) => played_by.length);
  const played = trick?.groups.flat().map((text, n) => box("", card(scene, text), el("small", {}, plates[trick.played_by[n]].name)));
  put($("last-trick"), trick && [el("h2", {}, trick.title), box("played", played)]);
}

export function addToLog(news) {
  $("lines").append(...news.map((text) => sentence(text)));
  while ($("lines").children.length > MAX_LINES) $("lines").firstChild.remove();
}
