import { $, el } from "./dom.js";
import { openLobby } from "./lobby.js";
import { sitDown } from "./seat.js";
import { remember } from "./store.js";
import { LANGUAGES, ask, language, word } from "./words.js";

document.documentElement.lang = language;
document.title = word("title");
for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.dataset.word);
for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = word(node.dataset.label);

$("language").append(...Object.entries(LANGUAGES).map(([value, name]) => el("option", { value }, name)));
$("language").value = language;
$("language").onchange = () => {
  remember({ language: $("language").value });
  location.search = `language=${$("language").value}`;
};

$("to-rules").onclick = async () => {
  const { html, said } = await ask(`rules/${encodeURIComponent($("to-rules").value)}`);
  // The only HTML that the page takes. The server made it from the installed game's Markdown.
  if (html) $("rules-text").innerHTML = html;
  else $("rules-text").textContent = said ?? word("no_rules");
  $("rules").showModal();
};

// The page may change between the two clicks of a double click, so the second is dropped.
function dropSecondClick(click) {
  if (click.detail < 2 || !click.target.closest("button, a")) return;
  click.preventDefault();
  click.stopPropagation();
}
addEventListener("click", dropSecondClick, true);

// A seat's link ends in #token. Without one, this is the lobby.
addEventListener("hashchange", () => location.reload());
if (location.hash.length > 1) sitDown(location.hash.slice(1));
else openLobby();
