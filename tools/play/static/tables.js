// The stored tables, each under its token. The editor's frame keeps its own, for as long as it lasts.
const keyOf = (token) => `card-table/${token}`;
const unsaved = frameElement?.tables ?? new Map(); // Also those that the browser refused to store.

export function load(token) {
  try {
    return unsaved.get(token) ?? JSON.parse(localStorage.getItem(keyOf(token)));
  } catch {
    return null;
  }
}

/** Says whether it will outlast a reload, as far as it is meant to. */
export function store(token, table) {
  unsaved.set(token, table);
  if (frameElement) return true;
  try {
    localStorage.setItem(keyOf(token), JSON.stringify(table));
    return unsaved.delete(token);
  } catch {
    return false;
  }
}

/** Store a new table, and give its token. */
export function add(table) {
  const token = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  store(token, table);
  return token;
}

addEventListener("table-forgotten", ({ detail: token }) => localStorage.removeItem(keyOf(token)));
