// The tables that this browser opened or sat at. The server lists none, so each is asked about by its link.
import { $, el } from "./dom.js";
import { ask } from "./server.js";
import { forgetTable, recall, rememberTable } from "./store.js";
import { language, optionTitle, word } from "./words.js";

export function showTables() {
  const { tables } = recall();
  $("invitations").hidden = !tables.length;
  $("links").replaceChildren(...tables.map((links, place) => entry(links, links[0].number ?? tables.length - place)));
}

/** List the rematch of a table, with a link for each that this browser has of the old one. */
export async function followRematch(token) {
  const links = recall().tables.find((each) => each.some((link) => link.token === token)) ?? [];
  const follow = async ({ name, token }) => ({ name, token: (await ask(`seats/${token}`)).rematch });
  const next = (await Promise.all(links.map(follow))).filter((link) => link.token);
  if (next.length) rememberTable(next, links[0].about);
}

/** What sets a table apart from others of its game: its bots, and the options that were changed. */
function describe({ level, options = {} } = {}) {
  const said = (name, value) => name === "first_dealer" ? word("seat", { number: Number(value) + 1 }) : typeof value === "boolean" ? word(value ? "yes" : "no") : value;
  const changed = Object.entries(options).filter(([, value]) => value !== undefined).map(([name, value]) => `${optionTitle(name)}: ${said(name, value)}`);
  return [level && `${word("level")}: ${word(`level.${level}`)}`, ...changed];
}

function entry(links, number) {
  const [title, people, state] = [el("h3", {}), el("dl", {}), el("p", { className: "state" })];
  const time = links[0].listed && new Date(links[0].listed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  ask(`seats/${links.at(-1).token}`).then((position) => {
    if (position.error) return (state.textContent = position.said);
    const { plates, status, news } = position.scene;
    const toAct = plates.find(({ is_to_act }) => is_to_act);
    title.textContent = position.scene.title;
    people.append(...plates.map(({ name, score }) => el("div", {}, el("dt", {}, name), el("dd", {}, score))));
    state.textContent = toAct ? `${word("to_move", toAct)} ${status}` : news.at(-1);
  });
  function forget() {
    if (!confirm(word("really_forget"))) return;
    forgetTable(links);
    dispatchEvent(new CustomEvent("table-forgotten", { detail: links[0].token }));
    showTables();
  }
  return el("section", {},
    el("b", { className: "number" }, word("table_number", { number })), title,
    el("small", {}, [...describe(links[0].about), time].filter(Boolean).join(" · ")),
    people, state, links.map(link), el("button", { className: "quiet", onclick: forget }, word("forget")));
}

function link({ name, token }) {
  name ??= word("spectators");
  const href = new URL(`./#${token}`, location).href;
  const text = el("input", { value: href, readOnly: true, ariaLabel: word("link_for", { name }), onfocus: () => text.select() });
  function copy({ target }) {
    text.select();
    // Unlike navigator.clipboard, this also works without HTTPS, as on a home network.
    if (document.execCommand("copy")) target.textContent = word("copied");
  }
  return el("p", { className: "link" }, el("a", { href }, name), text, el("button", { onclick: copy }, word("copy")));
}
