// What has happened so far: the score sheet, the last trick and the log.
import { card } from "./cards.js";
import { $, box, el, sentence } from "./dom.js";
import { word } from "./words.js";

const MAX_LINES = 400;

export function updateRecord({ view, said, sheet, log }, lookBack) {
  if (sheet) drawSheet(sheet, view.scores, lookBack);

  const place = view.recap.findIndex((zone) => zone.played_by.length);
  const trick = view.recap[place];
  const played = trick?.cards.map((text, n) => box("", card(text), el("small", {}, said.seats[trick.played_by[n]].name)));
  $("last-trick").replaceChildren(...(trick ? [el("h2", {}, word("last_trick")), box("played", played), el("p", {}, said.recap[place])] : []));

  // A new connection brings the whole log of this deal, so nothing is missing from it.
  const isAtEnd = $("log").scrollHeight - $("log").scrollTop - $("log").clientHeight < 30;
  if (log) $("log").replaceChildren();
  $("log").append(...(log ?? said.events).map((text) => sentence(text)));
  while (!log && $("log").children.length > MAX_LINES) $("log").firstChild.remove();
  if (isAtEnd) $("log").scrollTop = $("log").scrollHeight;
}

function drawSheet({ sides, rows, numbers }, totals, lookBack) {
  // Partners each carry their side's score, so a side has one column.
  const line = (head, bySeat) => el("tr", {}, el("th", { scope: "row" }, head), sides.map(({ seats }) => el("td", {}, String(bySeat[seats[0]]))));
  const lines = rows.map((row, place) => {
    const number = String(numbers[place]);
    return line(el("button", { ariaLabel: word("look_back", { number }), onclick: () => lookBack(row.step) }, number), row.points);
  });
  $("sheet").replaceChildren(el("table", {},
    el("thead", {}, el("tr", {}, el("td", {}), sides.map(({ name }) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, lines),
    el("tfoot", {}, line(word("total"), totals)),
  ));
  $("sheet").scrollTop = $("sheet").scrollHeight;
}
