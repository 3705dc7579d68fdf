// One seat at a table: it shows each position that the server sends, and sends back moves.
import { $, el } from "./dom.js";
import { card, drawCross, drawTricks, label } from "./draw.js";

const PAUSE = 350; // Milliseconds between moves.
const LINGER = 1500; // How long a finished trick or a turned-up cross stays.

const waiting = [];
let socket, shown, isShowing;

export function sitDown(token) {
  $("table").hidden = false;
  socket = new WebSocket(new URL(`seats/${encodeURIComponent(token)}`, location).href.replace("http", "ws"));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "position") waiting.push(message), showWaiting();
    else if (message.code !== "stale") $("reason").textContent = message.said;
  };
  socket.onclose = ({ code, reason }) => {
    $("prompt").textContent = code >= 4000 ? reason : "The connection is lost. Trying again…";
    if (code < 4000) setTimeout(() => sitDown(token), 1000);
  };
}

async function showWaiting() {
  if (isShowing) return;
  isShowing = true;
  const pause = (time) => new Promise((done) => setTimeout(done, document.hidden ? 0 : time));
  while (waiting.length) {
    const position = waiting.shift();
    const isNew = position.view.step !== shown?.view.step;
    const endsTrick = shown && isNew && position.events.some((event) => event.type === "trick_won");
    shown = position;
    if (isNew) log(position);
    if (endsTrick) {
      draw(position, true);
      await pause(LINGER);
    }
    draw(position, false);
    const endsRound = position.events.some((event) => event.type === "turned_up");
    if (!position.view.legal_actions.length) await pause(endsRound ? 2 * LINGER : PAUSE);
  }
  isShowing = false;
}

const nameOf = (seat) => shown.names[seat] ?? `Bot ${seat}`;

function log({ events, said }) {
  const lines = events.map((event, place) => el("p", { className: event.type }, said.events[place]));
  $("log").append(...lines.filter((line) => line.className !== "hand_dealt"));
  while ($("log").children.length > 200) $("log").firstChild.remove();
  $("log").scrollTop = $("log").scrollHeight;
}

function draw({ view, version, said }, isLingering) {
  const legal = isLingering ? [] : view.legal_actions;
  // The version lets the server refuse a repeat. But the next position may be drawn between the two
  // clicks of a double click, so the second is dropped here.
  const send = (action, click) => click.detail > 1 || socket.send(JSON.stringify({ action: action.text, step: view.step, version }));
  const isCross = view.zones.some((zone) => zone.layout === "cross");

  $("table").dataset.step = isLingering ? "" : view.step;
  $("status").textContent = said.details;
  $("felt").replaceChildren(isCross ? drawCross(view, nameOf) : drawTricks(view, nameOf, isLingering));
  $("prompt").textContent = isLingering ? `${nameOf(view.recap[0].owner)} takes the trick.` : prompt(view, said);
  $("reason").textContent = "";

  const { dummy, to_play: toPlay } = view.details;
  for (const [id, owner] of [["hand", view.seat], ["dummy", dummy === view.seat ? null : dummy]]) {
    const hand = view.zones.find((zone) => zone.name === "hand" && zone.owner === owner);
    const playable = owner === (toPlay ?? view.seat) ? legal : [];
    $(id).replaceChildren(
      ...(hand?.cards ?? []).map((text) => {
        const action = playable.find((each) => each.card === text);
        const reason = action ? "" : (said.refusals[text] ?? "Wait a moment.");
        const onclick = (click) => (action ? send(action, click) : ($("reason").textContent = reason));
        return Object.assign(card(text, "button"), { onclick, title: reason, ariaDisabled: String(!action) });
      }),
    );
    // While cards are not being chosen, such as in an auction, they stay easy to read.
    $(id).classList.toggle("choosing", legal.some((action) => action.card));
  }

  const others = legal.filter((action) => !action.card);
  $("moves").replaceChildren(
    ...others.map((action) => {
      const className = action.text.includes(" ") ? "" : "wide";
      return el("button", { className, ariaLabel: action.text, onclick: (click) => send(action, click) }, label(action.text));
    }),
  );
  if (document.activeElement === document.body) {
    document.querySelector(".hand [aria-disabled=false], #moves button")?.focus({ preventScroll: true });
  }
}

function prompt(view, said) {
  if (view.turn === null) return `The match is over. ${said.events.at(-1)}`;
  if (view.turn !== view.seat) return `Waiting for ${nameOf(view.turn)}…`;
  return (view.details.to_play ?? view.seat) === view.seat ? "Your turn." : "Your turn: play from dummy.";
}

// Tab works as ever. The arrow keys also go from one card or move to the next.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // One press, one move.
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const buttons = [...document.querySelectorAll(".hand button, #moves button")];
  if (move && buttons.length) buttons.at((buttons.indexOf(document.activeElement) + move) % buttons.length).focus();
});
