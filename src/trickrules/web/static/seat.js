// One seat at a table. It shows each position in turn, at a pace that a person can follow.
import { addToLog, drawAside } from "./aside.js";
import { learnFaces } from "./cards.js";
import { button } from "./controls.js";
import { $, put } from "./dom.js";
import { followRematch } from "./links.js";
import { clearCross } from "./motion.js";
import { Player, deliberate, explain } from "./player.js";
import { drawScene } from "./scene.js";
import { ask, connect } from "./server.js";
import { keep, kept, rememberTable, seatKey } from "./store.js";
import { word } from "./words.js";

const PAUSE = 550; // Milliseconds between moves.
const LINGER = 1500; // How long a finished trick stays.
const TO_READ = 900; // For each card that is turned up only to be taken away, as Tarot's dog is.

const waiting = []; // Messages that are not yet wholly shown.
let token, player, latest, isLookingBack, isSkipping, notice, offer, wantsRematch;
let progress; // What outlasts a reload: the version up to which all is `seen`, and the player's draft.
let opening; // The first lines of the log, from a new connection.
let draw = () => {};
let endPause = () => {};

function redraw() {
  if (!frameElement) keep(seatKey(token), progress);
  if (!isLookingBack) draw();
}

export function sitDown(ownToken) {
  token = ownToken;
  progress = { picked: [], ...kept(seatKey(token)) };
  for (const id of ["table", "to-sheet", "to-lobby"]) $(id).hidden = false;
  $("to-sheet").onclick = () => document.querySelector("aside").scrollIntoView();
  const send = connect(token, () => String(progress.seen ?? ""), receive, (trouble) => put($("connection"), trouble));
  player = new Player((request) => (send(request), request.action && endPause()), redraw, progress);
}

function receive(message) {
  if (message.type === "hint") return player.takeHint(message);
  // Others may move while this seat waits for an answer, as when all are passing cards.
  $("desk").ariaBusy = "false";
  if (message.type === "table") {
    learnFaces(message.faces);
    document.title = $("title").textContent = message.scene.title;
    $("to-rules").value = message.rules.game;
    if (!latest && !frameElement) rememberTable([{ name: message.scene.plates[message.scene.seat]?.name ?? null, token }]);
    player.forgetChoice(false);
    opening = message.scene.news;
  } else if (message.type === "position") {
    if (notice === "bot_not_saved") explain((notice = ""));
    enqueue((latest = { ...message, opening }));
    opening = undefined;
  } else if (message.type === "rematch") {
    offer = message;
    if (wantsRematch) joinRematch();
    else redraw();
  } else if (message.type === "chosen") {
    player.choiceIsKept(latest.scene.version);
  } else {
    wantsRematch = false;
    notice = message.code;
    if (notice === "choose_again") player.forgetChoice(true);
    explain(message.said);
  }
}

async function enqueue(message) {
  // An open result says what is still to come.
  if (waiting.push(message) > 1) return void ($("result").firstChild && redraw());
  for (; waiting.length; waiting.shift()) await showPosition(waiting[0]);
}

const pause = (time) => new Promise((done) => setTimeout((endPause = done), document.hidden || isSkipping ? 0 : time));

/** `version` marks the page once it shows a position itself, and not the ending that led to it. */
function show(drawing, version = "") {
  draw = drawing;
  $("table").dataset.version = version;
  redraw();
}

async function showPosition(position) {
  const { scene, opening } = position;
  const isFirst = Boolean(opening); // Then its news goes back to the start of the deal.
  progress.seen = Math.min(progress.seen ?? scene.version - 1, scene.version);
  const last = scene.ending?.version === scene.version && scene.ending;
  const trick = last && last.version > progress.seen && last.areas.some(({ played_by }) => played_by.length) && last;
  if (isFirst) $("lines").replaceChildren();
  addToLog([...(opening ?? []), ...scene.news]);
  drawAside(scene, lookBack);

  if (trick?.is_scored) {
    show(() => drawScene({ ...trick, is_scored: false, winners: null }, player, { news: trick.result[0]?.text, buttons: [] }));
    await pause(LINGER);
  }
  for (const ending of scene.endings.filter(isUnseenResult)) {
    isSkipping = false;
    clearCross();
    await new Promise((goOn) => show(() => drawResult(ending, button("go on", word("go_on"), deliberate(goOn), "main"), 1)));
    progress.seen = ending.version;
    explain("");
  }
  progress.seen = scene.version;
  if (scene.winners) {
    clearCross();
    return show(() => drawEnd(scene, last || scene), scene.version);
  }

  isSkipping &&= scene.is_idle;
  player.see(position);
  // The hand is in play at once, even while the felt still shows what has just happened.
  const drawWith = (felt, news) => () => drawScene(scene, player, { felt, news, helps: helps(scene), prompt: player.hasChosen ? word("has_chosen") : scene.prompt });
  const taken = isFirst ? [] : scene.events.filter(({ type, seat }) => type === "card_picked_up" && seat !== scene.seat);
  if (trick && !trick.is_scored) {
    show(drawWith(trick, trick.result[0]?.text));
    await pause(LINGER);
  } else if (taken.length > 1) {
    const title = word("picks_up", scene.plates[taken[0].seat]);
    const area = { title, place: "middle", layout: "row", groups: [taken.map(({ card }) => card)], count: taken.length };
    show(drawWith({ ...scene, areas: [...scene.areas, area] }, ""));
    await pause(TO_READ * taken.length);
  }
  show(drawWith(scene, newsOf(scene, isFirst)), scene.version);
  if (!scene.moves.length && !scene.to_choose) await pause(PAUSE);
}

/** The last result of all stays for good, so nobody goes on from it. */
const isUnseenResult = ({ is_scored, version, winners }) => is_scored && version > progress.seen && !winners;

function helps(scene) {
  const skip = () => ((isSkipping = true), endPause(), redraw());
  if (scene.is_idle && !isSkipping) return [button("skip", word("skip"), skip, "quiet")];
  return scene.moves.length ? [button("hint", word("hint"), player.askForHint, "quiet")] : [];
}

/** The latest news, but for a hand being dealt, which speaks for itself. */
function newsOf({ news, events, ending }, isFirst) {
  if (events.slice(-2).some(({ type }) => type === "hand_dealt")) return "";
  return news.slice(ending || isFirst ? -1 : -2).join(" ");
}

/** `open` is how many of the unseen results this is: one, or none when looking back. */
function drawResult(ending, goOn, open) {
  const unseen = waiting.flatMap(({ scene }) => scene.endings).filter(isUnseenResult);
  const count = new Set(unseen.map(({ version }) => version)).size - open;
  const isAwaited = latest.scene.moves.length || (latest.scene.to_choose && !latest.has_chosen);
  const prompt = count > 0 ? word("more_results", { count }) : isAwaited ? word("they_wait") : "";
  drawScene({ ...ending, winners: null }, player, { prompt, buttons: [goOn] });
}

/** The winners have a banner, in place of the prompt and of the sentence that names them. */
function drawEnd({ winners, news }, ending) {
  const result = ending.result.filter(({ text }) => text !== news.at(-1));
  drawScene({ ...ending, result, winners, is_scored: true }, player, { prompt: "", buttons: rematchButtons(ending) });
}

async function lookBack(row) {
  const then = await ask(`seats/${token}`, { query: { row: String(row) } });
  if (then.error) return explain(then.said);
  isLookingBack = true;
  drawResult(then.scene.ending, button("back", word("go_back"), deliberate(() => ((isLookingBack = false), redraw())), "main"), 0);
  scrollTo(0, 0);
  $("moves").firstChild.focus({ preventScroll: true });
}

function rematchButtons({ seat, plates }) {
  if (offer) return [button("join", word("join_rematch", plates[offer.by]), deliberate(joinRematch), "main")];
  const askForOne = () => ((wantsRematch = true), player.request({ type: "rematch" }));
  return seat === null ? [] : [button("rematch", word("rematch"), deliberate(askForOne), "main")];
}

async function joinRematch() {
  await followRematch(token);
  location.hash = offer.token;
}
