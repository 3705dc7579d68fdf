// The tables that this browser opened. The server lists none, so each is asked about by its link.
import { $, el } from "./dom.js";
import { recall, remember } from "./store.js";
import { ask, word } from "./words.js";

export function showTables() {
  const { tables } = recall();
  $("invitations").hidden = !tables.length;
  $("links").replaceChildren(...tables.map(entry));
}

function entry(links) {
  const [title, people, state] = [el("h3", {}), el("p", {}), el("p", { className: "state" })];
  ask(`seats/${links.at(-1).token}`).then((position) => {
    if (position.error) return (state.textContent = position.said);
    const { view, said } = position;
    const names = said.seats.map(({ name }) => name);
    title.textContent = position.title;
    people.textContent = names.join(" · ");
    state.textContent = view.turn === null ? said.events.at(-1) : word("to_move", { name: names[view.turn] });
  });
  function forget() {
    if (!confirm(word("really_forget"))) return;
    remember({ tables: recall().tables.filter(([first]) => first.token !== links[0].token) });
    showTables();
  }
  return el("section", {}, title, people, state, links.map(link), el("button", { className: "quiet", onclick: forget }, word("forget")));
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
