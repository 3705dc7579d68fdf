// What this browser remembers: its language, its tables, how far each seat has got, and the lobby's form.
const KEY = "card-table";
const FORMAT = 1;

const unsaved = new Map(); // A browser may refuse to store anything. Then this lasts until the page is left.

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export const seatKey = (token) => `${KEY}-seat/${token}`;

/** What is stored under a key, or undefined. */
export const kept = (key) => unsaved.get(key) ?? (read(key)?.format === FORMAT ? read(key) : undefined);

export function keep(key, value) {
  unsaved.set(key, value);
  if ((read(key)?.format ?? FORMAT) !== FORMAT) return; // A later release's, which is not ours to overwrite.
  try {
    localStorage.setItem(key, JSON.stringify({ ...value, format: FORMAT }));
    unsaved.delete(key);
  } catch {}
}

/** `tables` has a list of links for each table, newest first. */
export function recall() {
  // The first release kept one table's links, as pairs of a name and a token.
  const old = read("links")?.map?.(([name, token]) => ({ name, token }));
  return kept(KEY) ?? { tables: old ? [old] : [] };
}

export const remember = (changes) => keep(KEY, { ...recall(), ...changes });

/** A table's first link has its `number`, when it was `listed`, and whatever is known `about` it. */
export function rememberTable([first, ...others], about) {
  const { tables } = recall();
  if (tables.flat().some(({ token }) => token === first.token)) return;
  const number = 1 + Math.max(tables.length, ...tables.map(([link]) => link.number ?? 0));
  remember({ tables: [[{ ...first, number, listed: Date.now(), about }, ...others], ...tables] });
}

export function forgetTable(links) {
  remember({ tables: recall().tables.filter(([first]) => first.token !== links[0].token) });
  try {
    for (const { token } of links) localStorage.removeItem(seatKey(token));
  } catch {}
}
