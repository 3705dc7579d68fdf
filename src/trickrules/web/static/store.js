// What this browser remembers: its language, and the links of the tables that it opened or sat at.
const KEY = "card-table";
const FORMAT = 1;

let unsaved; // A browser may refuse to store anything. Then this lasts until the page is left.

function read() {
  try {
    const saved = JSON.parse(localStorage[KEY] ?? "null");
    // The first release kept one table's links, as pairs of a name and a token.
    const old = JSON.parse(localStorage.links ?? "null");
    return saved ?? { format: FORMAT, tables: old ? [old.map(([name, token]) => ({ name, token }))] : [] };
  } catch {
    return { format: FORMAT, tables: [] };
  }
}

/** `tables` has a list of links for each table, newest first. */
export function recall() {
  const saved = unsaved ?? read();
  return saved.format === FORMAT ? saved : { format: FORMAT, tables: [] };
}

export function remember(changes) {
  unsaved = { ...recall(), ...changes };
  if (read().format !== FORMAT) return; // A later release's, which is not ours to overwrite.
  try {
    localStorage[KEY] = JSON.stringify(unsaved);
    unsaved = undefined;
  } catch {}
}

/** Each link has the time at which it was first listed, unless an older release listed it. */
export function rememberTable(links) {
  const { tables } = recall();
  if (tables.flat().some(({ token }) => token === links[0].token)) return;
  remember({ tables: [links.map((link) => ({ ...link, listed: Date.now() })), ...tables] });
}
