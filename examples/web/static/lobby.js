// The form that starts a table. The server describes each game's options.
import { $, el } from "./dom.js";

export async function openLobby() {
  const games = await (await fetch("games")).json();
  const chosen = () => games.find((game) => game.name === $("game").value);

  function showSeats() {
    const asked = Number($("setup").elements.players?.value) || chosen().players;
    const typed = [...$("names").querySelectorAll("input")].map((input) => input.value);
    $("names").replaceChildren(
      ...Array.from({ length: Math.max(1, Math.min(asked, 10)) }, (_, seat) => {
        const value = typed[seat] ?? (seat === 0 ? "Player" : "");
        return el("label", {}, `Seat ${seat}`, el("input", { value, maxLength: 20, placeholder: "bot" }));
      }),
    );
  }

  function showOptions() {
    const isPlayers = (option) => option.name === "players";
    $("players").replaceChildren(...chosen().options.filter(isPlayers).map(field));
    $("options").replaceChildren(...chosen().options.filter((option) => !isPlayers(option)).map(field));
    showSeats();
  }

  $("game").append(...games.map((game) => el("option", {}, game.name)));
  $("game").value = "pickle";
  $("game").onchange = showOptions;
  $("players").oninput = showSeats;
  $("setup").onsubmit = async (event) => {
    event.preventDefault();
    if (event.submitter) event.submitter.disabled = true;
    await deal(chosen()).catch(() => ($("problem").textContent = "The server did not answer."));
    if (event.submitter) event.submitter.disabled = false;
  };
  showOptions();
  showLinks();
  $("lobby").hidden = false;
}

function field({ name, type, default: usual, doc }) {
  const input = type === "bool"
    ? el("input", { name, type: "checkbox", checked: usual === "true" })
    : el("input", { name, placeholder: usual ?? "" });
  return el("label", {}, el("span", {}, name.replaceAll("_", " "), el("small", {}, doc)), input);
}

async function deal(game) {
  const options = {};
  const number = (text) => (/^-?\d+$/.test(text) ? Number(text) : text);
  for (const { name, type } of game.options) {
    const input = $("setup").elements[name];
    const text = input.value.normalize("NFKC").trim();
    if (type === "bool") options[name] = input.checked;
    else if (text) options[name] = type.includes("tuple") ? text.split(/[ ,]+/).map(number) : number(text);
  }
  const names = [...$("names").querySelectorAll("input")].map((input) => input.value.trim() || null);
  const response = await fetch("tables", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ game: game.name, options, names }),
  });
  const { error, links } = await response.json();
  $("problem").textContent = error ?? "";
  if (error) return;
  // Kept so that a reload does not lose links that have not been sent yet.
  localStorage.links = JSON.stringify(links.map(({ seat, token }) => [names[seat] ?? "Spectators", token]));
  showLinks();
  $("links").querySelector("a").focus();
}

function showLinks() {
  const links = JSON.parse(localStorage.links ?? "[]");
  $("invitations").hidden = !links.length;
  $("links").replaceChildren(
    ...links.map(([name, token]) => {
      const href = new URL(`#${token}`, location).href;
      const copy = el("input", { value: href, readOnly: true, ariaLabel: `Link for ${name}` });
      copy.onfocus = () => copy.select();
      return el("p", {}, el("a", { href }, name), copy);
    }),
  );
}
