// One seat at a table. It shows each position in turn, at a pace that a person can follow.
import { connect } from "./connection.js";
import { button } from "./controls.js";
import { $ } from "./dom.js";
import { updateRecord } from "./record.js";
import { drawScene } from "./scene.js";
import { rememberTable } from "./store.js";
import { ask, word } from "./words.js";

const PAUSE = 450; // Milliseconds between moves.
const LINGER = 1800; // How long a finished trick stays.

const waiting = [];
let token, send, shown, isShowing, isLookingBack, notice, offer, wantsRematch;
let redraw = () => {};

export function sitDown(ownToken) {
  token = ownToken;
  for (const id of ["table", "to-sheet", "to-lobby"]) $(id).hidden = false;
  $("to-sheet").onclick = () => document.querySelector("aside").scrollIntoView();
  send = connect(token, receive, (trouble) => ($("connection").textContent = trouble));
}

function receive(message) {
  $("desk").ariaBusy = "false";
  if (message.type === "position") {
    if (notice === "bot_not_saved") explain("");
    waiting.push(message);
    showWaiting();
  } else if (message.type === "rematch") {
    offer = message;
    if (wantsRematch) joinRematch();
    else if (!isLookingBack) redraw();
  } else if (message.code !== "stale") {
    wantsRematch = false;
    explain(message.said, message.code);
  }
}

/** A reason stays until this seat next moves, however many others do. */
function explain(reason, code) {
  notice = code;
  if ($("reason").textContent !== reason) $("reason").textContent = reason;
}

function request(message) {
  if ($("desk").ariaBusy === "true") return;
  $("desk").ariaBusy = "true";
  explain("");
  send({ ...message, version: shown.version });
}

const controls = { act: (action) => request({ action: action.text }), explain };
const pause = (time) => new Promise((done) => setTimeout(done, document.hidden ? 0 : time));

/** `step` marks the page once it shows a position itself, and not the close that led to it. */
function show(draw, step = "") {
  redraw = draw;
  $("table").dataset.step = step;
  if (!isLookingBack) draw();
}

async function showWaiting() {
  if (isShowing) return;
  isShowing = true;
  while (waiting.length) await showPosition(waiting.shift());
  isShowing = false;
}

async function showPosition(position) {
  const { view, said, closing, title } = position;
  const isNew = position.version !== shown?.version;
  shown = position;
  if (title) document.title = $("title").textContent = title;
  $("to-rules").value = view.rules.game;
  updateRecord(position, lookBack);

  if (closing && isNew && closing.view.zones.some((zone) => zone.played_by.length)) {
    show(() => drawScene({ ...closing, row: null }, { ...controls, prompt: closing.lines[0]?.text ?? "" }));
    await pause(LINGER);
  }
  if (view.turn === null) return show(() => drawResult(closing ?? position, rematchButtons(), `${said.prompt} ${said.events.at(-1)}`), view.step);
  if (closing?.row && isNew) {
    await new Promise((goOn) => show(() => drawResult(closing, [button("go on", word("go_on"), goOn, "main")])));
    explain("");
  }
  show(() => drawScene(position, { ...controls, news: newsOf(position) }), view.step);
  if (!view.legal_actions.length) await pause(PAUSE);
}

/** The latest events, but for a hand being dealt, which speaks for itself. */
function newsOf({ events, said, closing }) {
  const told = said.events.filter((_, place) => events[place].type !== "hand_dealt");
  return told.slice(closing ? -1 : -2).join(" ");
}

const drawResult = (closing, moves, prompt = "") => drawScene(closing, { ...controls, lines: closing.lines, prompt, moves });

async function lookBack(step) {
  const then = await ask(`seats/${token}`, { query: { step } });
  if (then.error) return explain(then.said);
  isLookingBack = true;
  drawResult(then.closing, [button("back", word("go_back"), () => ((isLookingBack = false), redraw()), "main")]);
  scrollTo(0, 0);
}

function rematchButtons() {
  if (offer) return [button("join", word("join_rematch", { name: shown.said.seats[offer.by].name }), joinRematch, "main")];
  const askForOne = () => ((wantsRematch = true), request({ type: "rematch" }));
  return shown.view.seat === null ? [] : [button("rematch", word("rematch"), askForOne, "main")];
}

function joinRematch() {
  rememberTable([{ name: shown.names[shown.view.seat] ?? null, token: offer.token }]);
  location.hash = offer.token;
}
