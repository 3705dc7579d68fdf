// The form that starts a table. The server describes each game's options.
import { $, el, put } from "./dom.js";
import { showTables } from "./links.js";
import { ask } from "./server.js";
import { keep, kept, rememberTable } from "./store.js";
import { language, optionTitle, word } from "./words.js";

const MAX_SEATS = 20;
const MAX_NAME = 20;
const KEY = "card-table-form";

// All that has been filled in, which outlasts a reload and a change of language or of game.
const form = { level: "hard", names: [], games: {}, ...kept(KEY) };
let game;

const chosen = () => (form.games[game.name] ??= { options: {} });
const input = (name) => $("setup").querySelector(`[name="${CSS.escape(name)}"]`);
const seats = () => [...$("names").querySelectorAll("label:not([hidden]) input")];

export async function openLobby() {
  $("lobby").hidden = false;
  showTables();
  const askedIn = language;
  const games = await ask("games");
  if (language !== askedIn) return; // A later call has taken over.
  $("setup").hidden = false; // Only now, so that nothing is typed or pressed before it can count.
  if (games.error) return complain(games.said);
  $("deal").disabled = false;

  const served = games.find(({ is_first, name }) => is_first && name !== "pickle")?.name;
  const wishes = [game?.name, new URLSearchParams(location.search).get("game"), served, form.game, "pickle"];
  const first = wishes.find((wish) => games.some(({ name }) => name === wish));
  $("game").replaceChildren(...games.map(({ name, said }) => el("option", { value: name, selected: name === first }, said.title)));
  $("names").replaceChildren(...Array.from({ length: MAX_SEATS }, (_, seat) => nameField(seat)));
  $("level").value = form.level;
  $("level").oninput = () => (form.level = $("level").value);
  $("game").oninput = () => showGame(games[$("game").selectedIndex]);
  $("layout").oninput = () => showLayout(true);
  $("setup").oninput = () => (showSeats(), keep(KEY, form));
  $("setup").onkeydown = goOnAtEnter;
  $("setup").onsubmit = (event) => (event.preventDefault(), deal());
  $("game").oninput();
}

/** Enter ends a field, and only the button deals. */
function goOnAtEnter(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const stops = [...$("setup").querySelectorAll("input, #deal")].filter((each) => each.checkVisibility());
  stops[stops.indexOf(event.target) + 1].focus();
}

function nameField(seat) {
  const [number, value] = [seat + 1, form.names[seat] ?? (seat ? "" : word("first_name"))];
  const oninput = ({ target }) => (form.names[seat] = target.value);
  return el("label", {}, word("seat", { number }), el("input", { value, placeholder: word("bot", { number }), enterKeyHint: "next", oninput }));
}

function showGame(next) {
  game = next;
  complain("");
  form.game = $("to-rules").value = game.name;
  const layouts = Object.keys(game.layouts);
  const isMain = ({ name }) => name === "players" || name in (game.layouts[layouts[0]] ?? {});
  const others = game.options.filter((option) => !isMain(option));
  $("players").replaceChildren(...game.options.filter(isMain).map(field));
  $("options").replaceChildren(...others.map(field));
  $("layout").replaceChildren(...layouts.map((value) => el("option", { value, selected: value === chosen().layout }, word(`layout.${value}`) ?? value)));
  $("layout").parentNode.hidden = !layouts.length;
  showLayout(false);
  $("options").parentNode.open ||= others.some((option) => valueOf(option) !== undefined); // None applies unseen.
}

/** A field that is left empty takes the layout's lowest number. */
function showLayout(isNew) {
  chosen().layout = $("layout").value || undefined;
  for (const [name, [low, high]] of Object.entries(game.layouts[$("layout").value] ?? {})) {
    if (isNew) input(name).value = chosen().options[name] = "";
    input(name).placeholder = low;
    input(name).parentNode.querySelector("small").textContent = low < high ? word("range", { low, high }) : low;
  }
  showSeats();
}

/** Seats are hidden and never removed, so that a name outlasts a slip in the number of players. */
function showSeats() {
  const asked = [input("players")?.value, input("players")?.placeholder].map((text) => Number(text?.normalize("NFKC")));
  const count = Math.min(asked.find((each) => Number.isInteger(each) && each > 0) ?? game.players, MAX_SEATS);
  $("names").querySelectorAll("label").forEach((label, seat) => (label.hidden = seat >= count));

  // The rules count seats from 0, and people from 1.
  const dealer = input("first_dealer");
  if (!dealer) return;
  put(dealer, Array.from({ length: count }, (_, seat) => el("option", { value: seat }, word("seat", { number: seat + 1 }))));
  dealer.selectedIndex = [chosen().options.first_dealer, dealer.dataset.usual, 0].find((seat) => seat < count);
}

function field({ name, kind, default: usual, doc }) {
  const typed = chosen().options[name];
  const oninput = ({ target }) => (chosen().options[name] = kind === "flag" ? target.checked : target.value);
  const control = name === "first_dealer" ? el("select", { name, oninput })
    : kind === "flag" ? el("input", { name, oninput, type: "checkbox", checked: typed ?? usual === "true", indeterminate: !["true", "false"].includes(String(typed ?? usual)) })
    : el("input", { name, oninput, value: typed ?? "", placeholder: JSON.parse(usual) ?? "" });
  control.dataset.usual = usual;
  const meaning = name !== "first_dealer" && (game.said.options[name] ?? doc); // That one's title says it all.
  return el("label", {}, el("span", { className: "title" }, optionTitle(name), el("small", {}, meaning)), control);
}

/** What was typed for an option, which the server reads, or undefined for its default. */
function valueOf({ name, kind, default: usual }) {
  const { value, checked, indeterminate } = input(name);
  if (kind === "flag") return indeterminate || String(checked) === usual ? undefined : checked;
  return name === "first_dealer" && value === usual ? undefined : value.trim() || undefined;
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
  const { error, said, field, links } = await ask("tables", { body: { game: game.name, options, names, level: form.level, layout: chosen().layout } });
  setTimeout(() => ($("deal").disabled = false), error ? 0 : 1000);
  complain(said ?? "", field === "names" ? seats()[0] : field && input(field));
  if (error) return;
  rememberTable(links.map(({ seat, token }) => ({ name: names[seat] ?? null, token })), { options, level: names.includes(null) ? form.level : undefined });
  showTables();
  $("invitations").scrollIntoView();
  dispatchEvent(new CustomEvent("table-opened", { detail: links[0].token }));
}
