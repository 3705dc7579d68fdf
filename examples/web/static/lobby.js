// The form that starts a table. The server describes each game's options.
import { $, el } from "./dom.js";
import { showTables } from "./links.js";
import { rememberTable } from "./store.js";
import { ask, word } from "./words.js";

const MAX_SEATS = 20;

let game;
const input = (name) => $("setup").querySelector(`input[name="${CSS.escape(name)}"]`);
const seats = () => [...$("names").querySelectorAll("label:not([hidden]) input")];

export async function openLobby() {
  $("lobby").hidden = false;
  showTables();
  const games = await ask("games");
  if (games.error) return complain(games.said);
  $("game").append(...games.map(({ name, said }) => el("option", { value: name, selected: name === "pickle" }, said.title)));
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const name = el("input", { value: seat ? "" : word("first_name"), maxLength: 20, placeholder: word("bot", { seat }) });
    $("names").append(el("label", {}, word("seat", { seat }), name));
  }
  $("game").onchange = () => showGame(games[$("game").selectedIndex]);
  $("layout").onchange = showLayout;
  $("players").oninput = showSeats;
  $("setup").onsubmit = (event) => (event.preventDefault(), deal());
  $("game").onchange();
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
  showLayout();
}

function showLayout() {
  for (const [name, [low, high]] of Object.entries(game.layouts[$("layout").value] ?? {})) {
    input(name).value = low;
    input(name).parentNode.querySelector("small").textContent = low < high ? word("range", { low, high }) : low;
  }
  showSeats();
}

/** Seats are hidden and never removed, so that a name outlasts a slip in the number of players. */
function showSeats() {
  const asked = number(input("players")?.value ?? "");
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

/** A whole number as people type it, such as ３ or 1,000. Other text is left for the server to refuse. */
function number(typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  return /^[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)$/.test(text) ? Number(text.replaceAll(",", "")) : text;
}

/** An option's value, or undefined for its default. */
function valueOf({ name, kind }) {
  const { value, checked, indeterminate } = input(name);
  if (kind === "flag") return indeterminate ? undefined : checked;
  if (!value.trim()) return undefined;
  if (kind === "list") return value.normalize("NFKC").split(/[\s,、[\]()]+/).filter(Boolean).map(number);
  return kind === "text" ? value.trim() : number(value);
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

  const options = Object.fromEntries(game.options.map((option) => [option.name, valueOf(option)]));
  $("deal").disabled = true;
  const { error, said, field, links } = await ask("tables", { body: { game: game.name, options, names, level: $("level").value } });
  setTimeout(() => ($("deal").disabled = false), error ? 0 : 1000);
  complain(said ?? "", field === "names" ? seats()[0] : field && input(field));
  if (error) return;
  rememberTable(links.map(({ seat, token }) => ({ name: names[seat] ?? null, token })));
  showTables();
  $("invitations").scrollIntoView();
}
