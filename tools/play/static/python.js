// The page's end of the worker. It sends the events `progress`, `ready`, `failed`, `printed`, `busy` and `mistake`.
import { word } from "./words.js";

class Python extends EventTarget {
  #worker;
  #waiting = new Map(); // By its id, each request and what to do with its reply.
  #requests = 0;

  /** Start loading, or start again. The requests that are waiting go to the new worker. */
  start() {
    this.#worker?.terminate();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#announce("failed", "worker.js");
    this.#worker.onmessage = ({ data }) => {
      if (data.crashed) this.stop(`${word("python_failed")} (${data.crashed})`);
      else if (data.id) this.#settle(data.id, JSON.parse(data.reply));
      else for (const [type, detail] of Object.entries(data)) this.#announce(type, detail);
    };
    for (const [id, { request }] of this.#waiting) this.#worker.postMessage({ id, request });
    this.#announce("progress", 0);
  }

  /** The reply to one of the jobs in host.py. A failure is a reply too, with its reason in `said`. */
  run(job, given) {
    if (!this.#worker) this.start();
    const [id, request] = [++this.#requests, JSON.stringify({ job, ...given })];
    this.#announce("busy", true);
    this.#worker.postMessage({ id, request });
    return new Promise((settle) => this.#waiting.set(id, { request, settle }));
  }

  /** End the worker, whatever it is doing. The next request starts a new one. */
  stop(said) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const id of [...this.#waiting.keys()]) this.#settle(id, { error: "stopped", said });
  }

  #settle(id, reply) {
    this.#waiting.get(id)?.settle(reply);
    this.#waiting.delete(id);
    if (reply.line) this.#announce("mistake", reply);
    this.#announce("busy", this.#waiting.size > 0);
  }

  #announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

// In the editor's frame, the table borrows the Python that has run the edited game.
export const python = frameElement?.python ?? new Python();
