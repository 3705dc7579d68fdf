// The editor. Its text comes from the person, this browser's storage or our examples: never from the address.
import { $, el } from "./dom.js";
import { loadPython } from "./loading.js";
import { python } from "./python.js";
import { ownText, otherTexts, store, switchTo } from "./texts.js";
import { word } from "./words.js";

const MATCHES = 3; // For the kit, which is slower here than in a terminal.

const books = await (await fetch("rule-books.json")).json();
let attempt = 0; // A reply counts only if nothing has been started or stopped since it was asked for.

function keep() {
  number();
  if (!store($("source").value)) tell(word("text_not_stored"), true);
}

/** Below the examples, the menu offers the texts that other tabs have stored. */
function listTexts() {
  const options = otherTexts().map((value, place) => el("option", { value }, word("other_text", { number: place + 1 })));
  $("others").replaceChildren(...options);
}

function number(marked) {
  const lines = $("source").value.split("\n");
  $("numbers").replaceChildren(...lines.map((_, n) => el(n + 1 === marked ? "mark" : "span", {}, `${n + 1}\n`)));
  $("numbers").scrollTop = $("source").scrollTop;
}

function tell(text, isWrong = false) {
  $("outcome").textContent = text;
  $("outcome").className = isWrong ? "wrong" : "";
}

/** Mark the line, and put the cursor at its end, where the next key destroys nothing. */
function showMistake({ said, line }) {
  tell(said, true);
  const end = $("source").value.split("\n").slice(0, line).join("\n").length;
  $("source").focus();
  $("source").setSelectionRange(end, end);
  $("source").scrollTop = (line - 5) * parseFloat(getComputedStyle($("source")).lineHeight);
  number(line);
  $("outcome").scrollIntoView({ block: "nearest" });
}

/** The reply, or nothing if the job failed or was stopped. */
async function run(job, given, meanwhile) {
  if (!$("stop").disabled && attempt) python.stop(""); // The last text may be in an endless loop.
  const mine = ++attempt;
  $("seat").replaceChildren();
  $("printed").textContent = "";
  number();
  tell(word(meanwhile));
  const reply = await python.run(job, { source: $("source").value, ...given });
  if (mine !== attempt) return;
  tell(reply.said ?? "", Boolean(reply.error));
  return reply.error ? undefined : reply;
}

$("play").onclick = async () => {
  const reply = await run("play", { name: word("first_name") }, "starting");
  if (!reply) return;
  const tables = new Map([["edited", reply.stored]]);
  $("seat").append(el("iframe", { src: `./?language=${document.documentElement.lang}#edited`, title: word("title"), python, tables }));
  $("seat").scrollIntoView({ block: "nearest" });
};

$("check").onclick = async () => {
  if (await run("check", { matches: MATCHES }, "checking")) tell(word("passes", { matches: MATCHES }));
};

$("stop").onclick = () => {
  attempt++;
  $("seat").replaceChildren();
  python.stop("");
  python.start();
  tell(word("stopped"));
};

$("books").onchange = ({ target }) => {
  const isOwn = !Object.values(books).includes($("source").value);
  if (target.selectedOptions[0].parentNode === $("others")) {
    $("source").value = switchTo(target.value);
    number();
  } else if (target.value && (!isOwn || confirm(word("really_replace")))) {
    $("source").value = books[target.value];
    keep();
  }
  target.value = "";
  listTexts();
};
addEventListener("storage", listTexts);

/** A new line starts as far in as the last. Tab is left alone, so that it still leaves the editor. */
$("source").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const line = $("source").value.slice(0, $("source").selectionStart).split("\n").at(-1);
  event.preventDefault();
  // Unlike setting the value, this can be undone.
  document.execCommand("insertText", false, `\n${line.match(/^ */)[0]}${line.endsWith(":") ? "    " : ""}`);
};
$("source").oninput = keep;
$("source").onscroll = () => ($("numbers").scrollTop = $("source").scrollTop);

$("tools").after(loadPython());
python.addEventListener("busy", ({ detail }) => ($("stop").disabled = !detail));
python.addEventListener("printed", ({ detail }) => $("printed").append(`${detail}\n`));
python.addEventListener("mistake", ({ detail }) => showMistake(detail));

document.title = word("to_editor");
$("source").value = ownText() ?? books.whist;
document.querySelector("main").hidden = false; // Only now, so that nothing typed is replaced.
number();
listTexts();
