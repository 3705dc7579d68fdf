// One seat at a table. It shows each position in turn, at a pace that a person can follow.
import { drawAside } from "./aside.js";
import { looks } from "./cards.js";
import { button } from "./controls.js";
import { $, setText } from "./dom.js";
import { followRematch } from "./links.js";
import { Player, deliberate } from "./player.js";
import { drawScene } from "./scene.js";
import { ask, connect } from "./server.js";
import { rememberTable } from "./store.js";
import { word } from "./words.js";

const PAUSE = 450; // Milliseconds between moves.
const LINGER = 1800; // How long a finished trick stays.

const waiting = [];
let token, player, shown, latest, isShowing, isLookingBack, isSkipping, notice, offer, wantsRematch;
let draw = () => {};
let endPause = () => {};
const redraw = () => isLookingBack || draw();

export function sitDown(ownToken) {
  token = ownToken;
  for (const id of ["table", "to-sheet", "to-lobby"]) $(id).hidden = false;
  $("to-sheet").onclick = () => document.querySelector("aside").scrollIntoView();
  player = new Player(connect(token, receive, (trouble) => setText("connection", trouble)), redraw);
}

function receive(message) {
  // Others may move while this seat waits for an answer, as when all are passing cards.
  $("desk").ariaBusy = "false";
  if (message.type === "position") {
    if (notice === "bot_not_saved") player.explain((notice = ""));
    if (!latest && !frameElement) rememberTable([{ name: message.scene.plates[message.scene.seat]?.name ?? null, token }]);
    waiting.push((latest = message));
    if (shown?.scene.ending?.is_scored) redraw(); // An open result says when it is this seat's turn.
    showWaiting();
  } else if (message.type === "rematch") {
    offer = message;
    if (wantsRematch) joinRematch();
    else redraw();
  } else if (message.type === "hint") {
    player.takeHint(message);
  } else if (message.type === "chosen") {
    player.choiceIsKept(latest.version);
  } else if (message.code !== "stale") {
    wantsRematch = false;
    notice = message.code;
    if (notice === "choose_again") player.chooseAgain();
    player.explain(message.said);
  }
}

const pause = (time) => new Promise((done) => setTimeout((endPause = done), document.hidden || isSkipping ? 0 : time));

/** `step` marks the page once it shows a position itself, and not the ending that led to it. */
function show(drawing, step = "") {
  draw = drawing;
  $("table").dataset.step = step;
  redraw();
}

async function showWaiting() {
  if (isShowing) return;
  isShowing = true;
  while (waiting.length) await showPosition(waiting.shift());
  isShowing = false;
}

async function showPosition(position) {
  const { scene, step, rules, title } = position;
  const ending = position.version !== shown?.version && scene.ending;
  shown = position;
  for (const [text, look] of Object.entries(position.looks)) looks.set(text, look);
  if (title) document.title = $("title").textContent = title;
  $("to-rules").value = rules.game;
  drawAside(position, lookBack);

  if (ending && ending.areas.some(({ played_by }) => played_by.length)) {
    show(() => drawScene({ ...ending, is_scored: false }, player, { prompt: ending.result[0]?.text ?? "", helps: helps(ending) }));
    await pause(LINGER);
  }
  isSkipping &&= scene.is_idle && !ending?.is_scored;
  if (!scene.plates.some(({ is_to_act }) => is_to_act)) {
    return show(() => drawScene(scene.ending ?? scene, player, { prompt: `${scene.prompt} ${scene.news.at(-1) ?? ""}`, buttons: rematchButtons() }), step);
  }
  if (ending?.is_scored) {
    await new Promise((goOn) => show(() => drawResult(ending, button("go on", word("go_on"), deliberate(goOn), "main"))));
    player.explain("");
  }
  player.see(position);
  show(() => drawScene(scene, player, { news: newsOf(position), prompt: player.hasChosen ? word("has_chosen") : scene.prompt, helps: helps(scene) }), step);
  if (!scene.moves.length && !scene.to_choose) await pause(PAUSE);
}

function helps(scene) {
  const skip = () => ((isSkipping = true), endPause(), redraw());
  if (scene.is_idle && !isSkipping) return [button("skip", word("skip"), skip, "quiet")];
  return scene.moves.length ? [button("hint", word("hint"), () => player.request({ type: "hint" }), "quiet")] : [];
}

/** The latest events, but for a hand being dealt, which speaks for itself. */
function newsOf({ scene }) {
  const told = scene.news.filter((_, place) => scene.events[place].type !== "hand_dealt");
  return told.slice(scene.ending ? -1 : -2).join(" ");
}

function drawResult(ending, goOn) {
  const isAwaited = latest.scene.moves.length || (latest.scene.to_choose && !latest.has_chosen);
  drawScene(ending, player, { prompt: isAwaited ? word("they_wait") : "", buttons: [goOn] });
}

async function lookBack(step) {
  const then = await ask(`seats/${token}`, { query: { step } });
  if (then.error) return player.explain(then.said);
  isLookingBack = true;
  const goBack = button("back", word("go_back"), deliberate(() => ((isLookingBack = false), redraw())), "main");
  drawResult(then.scene.ending, goBack);
  scrollTo(0, 0);
  goBack.focus({ preventScroll: true });
}

function rematchButtons() {
  const { seat, plates } = shown.scene;
  if (offer) return [button("join", word("join_rematch", { name: plates[offer.by].name }), deliberate(joinRematch), "main")];
  const askForOne = () => ((wantsRematch = true), player.request({ type: "rematch" }));
  return seat === null ? [] : [button("rematch", word("rematch"), deliberate(askForOne), "main")];
}

async function joinRematch() {
  await followRematch(token);
  location.hash = offer.token;
}
