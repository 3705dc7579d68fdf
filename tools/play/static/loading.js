// While Python loads: how far it has got or, if it gets no further, what failed and a way to try again.
import { el } from "./dom.js";
import { python } from "./python.js";
import { word } from "./words.js";

const STALLED = 20000; // Milliseconds without a byte.

/** An element whose text follows the page's language. */
export function worded(tag, key, properties = {}) {
  const node = el(tag, properties, word(key));
  node.dataset.word = key;
  return node;
}

/** Start Python, and give the notice, which is hidden once that is ready. */
export function loadPython() {
  const [bar, trouble] = [el("progress", {}), el("p", { role: "alert" })];
  const again = worded("button", "try_again", { className: "main", onclick: () => python.start() });
  const waiting = el("label", { role: "status" }, worded("span", "loading"), bar);
  const notice = el("div", { id: "loading" }, waiting, trouble, again);
  let alarm, hasFailed;

  function tell(text) {
    clearTimeout(alarm);
    trouble.textContent = text;
    [notice.hidden, waiting.hidden, again.hidden] = [false, Boolean(text), !text];
  }
  python.addEventListener("progress", ({ detail }) => {
    hasFailed &&= detail > 0; // Other files go on arriving after one has failed.
    if (hasFailed) return;
    tell("");
    // Once all has arrived Python still has to start, which nothing measures.
    if (detail >= 1) return bar.removeAttribute("value");
    bar.value = detail;
    alarm = setTimeout(() => tell(word("no_progress")), STALLED);
  });
  python.addEventListener("failed", ({ detail }) => {
    if (!hasFailed) tell(word("not_loaded", { what: detail }));
    hasFailed = true;
  });
  python.addEventListener("ready", () => (tell(""), (notice.hidden = true)));
  python.start();
  return notice;
}
