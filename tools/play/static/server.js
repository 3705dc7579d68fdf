// In place of the page's own server.js: the same two functions, answered by Python in a worker.
import { python } from "./python.js";
import { add, load, store } from "./tables.js";
import { language, word } from "./words.js";

export function connect(token, seen, onMessage, onTrouble) {
  let latest; // The record that this page has last shown.
  let queue = Promise.resolve();

  /** One request, and then the bots' moves. */
  async function talk(asked) {
    const stored = load(token);
    if (!stored) return onTrouble(word("closed.4404"));
    if (stored.record !== latest && asked.type !== "sit") {
      await talk({ type: "sit" }); // Another tab has moved, so a move from this one will be refused.
      return load(token)?.record === latest && talk(asked);
    }
    const reply = await python.run("talk", { stored, language, asked: { ...asked, seen: seen() } });
    if (reply.error) return onTrouble(reply.said);
    if (load(token)?.record !== stored.record) return talk(asked);
    latest = (reply.stored ?? stored).record;
    onTrouble(reply.stored && !store(token, reply.stored) ? word("not_stored") : "");
    if (reply.rematch) {
      const { by, ...table } = reply.rematch;
      stored.rematch ??= add(table);
      store(token, stored);
      onMessage({ type: "rematch", by, token: stored.rematch });
    }
    reply.messages.forEach(onMessage);
    if (reply.is_bots_turn) await talk({ type: "bot" });
  }

  const send = (asked) => (queue = queue.then(() => talk(asked)));
  send({ type: "sit" });
  return send;
}

export async function ask(path, { query, body } = {}) {
  const [route, name] = path.split("/").map(decodeURIComponent);
  if (route === "games") return python.run("games", { language });
  if (route === "rules") return python.run("rules", { game: name, language });
  if (route === "seats") {
    const stored = load(name);
    const position = await python.run("look", { stored, language, row: query?.row });
    return { ...position, rematch: stored?.rematch };
  }
  const reply = await python.run("tables", { body, language });
  return reply.error ? reply : { links: [{ seat: 0, token: add(reply.stored) }] };
}
