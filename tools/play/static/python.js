// The page's end of the worker. It sends the events `progress`, `printed`, `busy` and `mistake`.
import { word } from "./words.js";

class Python extends EventTarget {
  #worker;
  #waiting = new Map(); // By its id, what to do with the reply to each request.
  #requests = 0;

  /** Start loading, unless that has begun. */
  start() {
    if (this.#worker) return;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.stop(word("python_failed"));
    this.#worker.onmessage = ({ data }) => {
      if (data.failed) this.stop(`${word("python_failed")} (${data.failed})`);
      else if (data.id) this.#settle(data.id, JSON.parse(data.reply));
      else for (const [type, detail] of Object.entries(data)) this.#announce(type, detail);
    };
  }

  /** The reply to one of the jobs in host.py. A failure is a reply too, with its reason in `said`. */
  run(job, given) {
    this.start();
    this.#announce("busy", true);
    this.#worker.postMessage({ id: ++this.#requests, request: JSON.stringify({ job, ...given }) });
    return new Promise((settle) => this.#waiting.set(this.#requests, settle));
  }

  /** End the worker, whatever it is doing. The next request starts a new one. */
  stop(said) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const id of [...this.#waiting.keys()]) this.#settle(id, { error: "stopped", said });
  }

  #settle(id, reply) {
    this.#waiting.get(id)?.(reply);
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
python.start();
