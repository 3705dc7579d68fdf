// The form that starts a table. The server describes each game's options.
import { $, el } from "./dom.js";
import { showTables } from "./links.js";
import { ask } from "./server.js";
import { rememberTable } from "./store.js";
import { language, word } from "./words.js";

const MAX_SEATS = 20;
const MAX_NAME = 20;

let game;
const input = (name) => $("setup").querySelector(`input[name="${CSS.escape(name)}"]`);
const seats = () => [...$("names").querySelectorAll("label:not([hidden]) input")];

/** It is opened again for a new language, and then keeps all that has been filled in. */
export async function openLobby() {
  $("lobby").hidden = false;
  showTables();
  const askedIn = language;
  const games = await ask("games");
  if (language !== askedIn) return; // A later call has taken over.
  $("setup").hidden = false; // Only now, so that nothing is typed or pressed before it can count.
  if (games.error) return complain(games.said);
  if (!game) $("deal").disabled = false;
  const controls = () => [...$("setup").querySelectorAll("input, select")];
  const filledIn = game && controls().map(({ value, checked, indeterminate }) => ({ value, checked, indeterminate }));

  const wanted = game?.name ?? new URLSearchParams(location.search).get("game");
  const first = games.find(({ name }) => name === wanted) ?? games.find(({ is_first }) => is_first);
  $("game").replaceChildren(...games.map(({ name, said }) => el("option", { value: name, selected: name === first?.name }, said.title)));
  $("names").replaceChildren(...Array.from({ length: MAX_SEATS }, (_, seat) =>
    el("label", {}, word("seat", { seat }), el("input", { value: seat ? "" : word("first_name"), placeholder: word("bot", { seat }) }))));
  $("game").onchange = () => showGame(games[$("game").selectedIndex]);
  $("layout").onchange = () => showLayout(true);
  $("players").oninput = showSeats;
  $("setup").onsubmit = (event) => (event.preventDefault(), deal());
  $("game").onchange();
  if (!filledIn) return;
  controls().forEach((control, place) => Object.assign(control, filledIn[place]));
  showLayout(false);
}

function showGame(chosen) {
  game = chosen;
  complain("");
  $("to-rules").value = game.name;
  const layouts = Object.keys(game.layouts);
  const isMain = ({ name }) => name === "players" || name in (game.layouts[layouts[0]] ?? {});
  $("players").replaceChildren(...game.options.filter(isMain).map(field));
  $("options").replaceChildren(...game.options.filter((option) => !isMain(option)).map(field));
  $("layout").replaceChildren(...layouts.map((value) => el("option", { value }, word(`layout.${value}`) ?? value)));
  $("layout").parentNode.hidden = !layouts.length;
  showLayout(true);
}

function showLayout(isNew) {
  for (const [name, [low, high]] of Object.entries(game.layouts[$("layout").value] ?? {})) {
    if (isNew) input(name).value = low;
    input(name).parentNode.querySelector("small").textContent = low < high ? word("range", { low, high }) : low;
  }
  showSeats();
}

/** Seats are hidden and never removed, so that a name outlasts a slip in the number of players. */
function showSeats() {
  const asked = Number(input("players")?.value.normalize("NFKC"));
  const count = Number.isInteger(asked) && asked > 0 ? asked : game.players;
  [...$("names").children].forEach((label, seat) => (label.hidden = seat >= count));
}

function field({ name, kind, default: usual, doc }) {
  const control = kind === "flag"
    ? el("input", { name, type: "checkbox", checked: usual === "true", indeterminate: !["true", "false"].includes(usual) })
    : el("input", { name, placeholder: JSON.parse(usual) ?? "" });
  const title = word(`option.${name}`) ?? name.replaceAll("_", " ");
  return el("label", {}, el("span", { className: "title" }, title, el("small", {}, game.said.options[name] ?? doc)), control);
}

/** What was typed for an option, which the server reads, or undefined for its default. */
function valueOf({ name, kind }) {
  const { value, checked, indeterminate } = input(name);
  if (kind === "flag") return indeterminate ? undefined : checked;
  return value.trim() || undefined;
}

/** Say what is wrong beside the field at fault, or else above the button. */
function complain(text, control) {
  $("setup").querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  (control?.parentNode ?? $("setup").querySelector("fieldset")).after($("problem"));
  $("problem").textContent = text;
  if (!text) return;
  control?.closest("details")?.setAttribute("open", "");
  control?.setAttribute("aria-invalid", "true");
  control?.focus();
  $("problem").scrollIntoView({ block: "center" });
}

async function deal() {
  const names = seats().map(({ value }) => value.trim() || null);
  const alike = seats().map(({ value, placeholder }) => (value.trim() || placeholder).normalize("NFKC").toLowerCase());
  const twin = alike.findIndex((name, seat) => alike.indexOf(name) < seat);
  if (twin >= 0) return complain(word("same_name", { name: names[twin] ?? seats()[twin].placeholder }), seats()[twin]);
  const tooLong = names.findIndex((name) => name && [...name].length > MAX_NAME);
  if (tooLong >= 0) return complain(word("bad_name", { limit: MAX_NAME }), seats()[tooLong]);

  const options = Object.fromEntries(game.options.map((option) => [option.name, valueOf(option)]));
  $("deal").disabled = true;
  const { error, said, field, links } = await ask("tables", { body: { game: game.name, options, names, level: $("level").value, layout: $("layout").value || undefined } });
  setTimeout(() => ($("deal").disabled = false), error ? 0 : 1000);
  complain(said ?? "", field === "names" ? seats()[0] : field && input(field));
  if (error) return;
  rememberTable(links.map(({ seat, token }) => ({ name: names[seat] ?? null, token })));
  showTables();
  $("invitations").scrollIntoView();
  dispatchEvent(new CustomEvent("table-opened", { detail: links[0].token }));
}
