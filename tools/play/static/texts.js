// The editor's stored texts. A tab never writes over another's: it goes on under a new key.
const KEY = "card-table-editor";
const FORMAT = 1;

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

const ofOurFormat = (saved) => (saved?.format === FORMAT ? saved : undefined);
const textAt = (key) => ofOurFormat(read("localStorage", key))?.source;

// Once this tab has stored a text, it has a note of its own, which outlasts a reload.
const note = () => ofOurFormat(read("sessionStorage", KEY));
let { key, source } = note() ?? { key: KEY, source: textAt(KEY) };

export const ownText = () => source;

/** Says whether the browser took it. */
export function store(text) {
  const held = read("localStorage", key);
  if (held && (held.format !== FORMAT || held.source !== source)) key = `${KEY}/${Date.now()}.${Math.random()}`;
  try {
    localStorage.setItem(key, JSON.stringify({ format: FORMAT, source: text }));
    source = text;
    sessionStorage.setItem(KEY, JSON.stringify({ format: FORMAT, key, source }));
    return true;
  } catch {
    return false;
  }
}

/** The keys of the other texts, oldest first. */
export function otherTexts() {
  try {
    return Object.keys(localStorage).filter((each) => each.startsWith(KEY) && each !== key && textAt(each)).sort();
  } catch {
    return [];
  }
}

/** Go on with another text, and give it. This one stays where it is. */
export function switchTo(other) {
  [key, source] = [other, textAt(other)];
  store(source);
  return source;
}

// Another tab may go on from this one's text. What was written here then moves to a key of its own.
const rescue = () => note() && textAt(key) !== source && store(source);
addEventListener("storage", (event) => event.key === key && rescue());
rescue();
