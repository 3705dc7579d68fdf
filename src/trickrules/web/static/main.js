// The start: the header, and then the lobby or a seat.
import { $, el } from "./dom.js";
import { openLobby } from "./lobby.js";
import { sitDown } from "./seat.js";
import { ask } from "./server.js";
import { remember } from "./store.js";
import { LANGUAGES, language, speak, word } from "./words.js";

const token = location.hash.slice(1); // A seat's link ends in #token. Without one, this is the lobby.

$("language").append(...Object.entries(LANGUAGES).map(([value, name]) => el("option", { value }, name)));
$("language").value = language;
$("language").onchange = async () => {
  remember({ language: $("language").value });
  history.replaceState(null, "", `?language=${$("language").value}${location.hash}`);
  if (location.hash) return location.reload();
  await speak($("language").value);
  openLobby();
};

$("to-rules").onclick = async () => {
  const { html, said } = await ask(`rules/${encodeURIComponent($("to-rules").value)}`);
  // The only HTML that the page takes. The server made it from the installed game's Markdown.
  if (html) $("rules-text").innerHTML = html;
  else $("rules-text").textContent = said ?? word("no_rules");
  $("rules").showModal();
  $("rules").scrollTop = 0;
};

// The page may change between the two clicks of a double click, so the second is dropped.
function dropSecondClick(click) {
  if (click.detail < 2 || !click.target.closest("button, a") || click.target.closest(".picking")) return;
  click.preventDefault();
  click.stopPropagation();
}
addEventListener("click", dropSecondClick, true);

addEventListener("hashchange", () => location.reload());
if (token) sitDown(token);
else openLobby();
