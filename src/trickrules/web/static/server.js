// All talk with the server: requests, and a line that says when it stalls and mends itself.
import { language, word } from "./words.js";

const SLOW = 2000; // Milliseconds without an answer before the page says so.
const DEAD = 8000; // And before it tries a new connection.

/** Returns a function that sends a request. `onTrouble` gets words to show, or "" once all is well. */
export function connect(token, onMessage, onTrouble) {
  let socket, unanswered, repeated, timers = [];

  function wait(...alarms) {
    timers.forEach(clearTimeout);
    timers = alarms.map(([time, ring]) => setTimeout(ring, time));
  }
  const awaitAnswer = () => wait([SLOW, () => onTrouble(word("stalled"))], [DEAD, open]);

  function open() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    const url = new URL(`seats/${encodeURIComponent(token)}?language=${language}`, location);
    socket = new WebSocket(url.href.replace("http", "ws"));
    awaitAnswer();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // A move that was lost with the old connection goes once more. Its version stops it counting twice.
      const lost = message.log && unanswered?.version === message.version && unanswered !== repeated && unanswered;
      unanswered = undefined;
      wait();
      onTrouble("");
      if (lost) send((repeated = lost));
      else onMessage(message);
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
