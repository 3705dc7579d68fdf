// All talk with the server: requests, and a line that says when it stalls and mends itself.
import { language, word } from "./words.js";

const SLOW = 2000; // Milliseconds without an answer before the page says so.
const DEAD = 8000; // And before it tries a new connection.

/**
 * Returns a function that sends a request. `seen` gives the version up to which the person has seen
 * all. `onTrouble` gets words to show, or "" once all is well.
 */
export function connect(token, seen, onMessage, onTrouble) {
  let socket, unanswered, repeated, isNew, timers = [];

  function wait(...alarms) {
    timers.forEach(clearTimeout);
    timers = alarms.map(([time, ring]) => setTimeout(ring, time));
  }
  const awaitAnswer = () => wait([SLOW, () => onTrouble(word("stalled"))], [DEAD, open]);

  function open() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    const url = new URL(`seats/${encodeURIComponent(token)}?language=${language}&seen=${seen()}`, location);
    socket = new WebSocket(url.href.replace("http", "ws"));
    isNew = true;
    awaitAnswer();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      onMessage(message);
      if (message.type === "table" || (message.type === "hint" && unanswered?.type !== "hint")) return;
      // A request that was lost with the old connection goes once more, unless it is a move that was made.
      const lost = isNew && unanswered !== repeated && (unanswered?.type || unanswered?.version === message.scene?.version) && unanswered;
      [unanswered, isNew] = [undefined, false];
      wait();
      onTrouble("");
      if (lost) send((repeated = lost));
    };
    socket.onclose = ({ code }) => {
      const refusal = word(`closed.${code}`);
      onTrouble(refusal ?? word("lost"));
      wait(...(refusal ? [] : [[1000, open]]));
    };
  }

  function send(request) {
    unanswered = request;
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(request));
    if (request.type !== "hint") awaitAnswer(); // That takes as long as it needs to think.
  }

  onTrouble(word("connecting"));
  open();
  return send;
}

/** Ask the server, in this language. A refusal is an answer too, with its reason in `said`. */
export async function ask(path, { query, body } = {}) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const url = `${path}?${new URLSearchParams({ language, ...query })}`;
    return await (await fetch(url, { ...post, signal: AbortSignal.timeout(15000) })).json();
  } catch {
    return { error: "no_answer", said: word("no_answer") };
  }
}
