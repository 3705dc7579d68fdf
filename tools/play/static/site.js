// What the manual adds to the page: a bar while Python loads, saving and opening, and its own links.
import { $, el } from "./dom.js";
import { loadPython, worded } from "./loading.js";
import { python } from "./python.js";
import { sitDown } from "./seat.js";
import { add, load } from "./tables.js";
import { language, word } from "./words.js";

const MAX_RECORD = 4 * 2 ** 20; // Bytes, as for `tr.load`.

// In the editor's frame, Python is running already.
if (!frameElement) document.querySelector("header").after(loadPython());

function save() {
  const record = new Blob([load(location.hash.slice(1)).record], { type: "application/json" });
  el("a", { href: URL.createObjectURL(record), download: "trickrules-match.json" }).click();
}

async function open({ target }) {
  const [file] = target.files;
  if (!file) return;
  const reply = file.size > MAX_RECORD ? { said: word("too_large") } : await python.run("open", { record: await file.text(), language });
  target.value = "";
  $("not-opened").textContent = reply.said ?? "";
  if (reply.stored) goTo(add(reply.stored));
}

/** A change of address would load Python all over again. */
function goTo(token) {
  history.pushState(null, "", `#${token}`);
  $("lobby").hidden = true;
  scrollTo(0, 0);
  sitDown(token);
}

addEventListener("table-opened", ({ detail }) => goTo(detail));
document.body.classList.toggle("framed", Boolean(frameElement));
document.querySelector("aside").prepend(worded("button", "save", { id: "save", className: "quiet", onclick: save }));
$("lobby").append(el("section", {},
  worded("h2", "open"),
  el("label", { id: "open" }, worded("span", "about_open"), el("input", { type: "file", accept: ".json,application/json", onchange: open })),
  el("p", { id: "not-opened", role: "alert" }),
  el("p", {}, worded("a", "to_editor", { href: "edit.html" }), " · ", worded("a", "to_manual", { href: "../" })),
));
