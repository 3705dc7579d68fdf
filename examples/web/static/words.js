// The page's own sentences. All that is said about a game comes from the server, ready made.
import { recall } from "./store.js";

export const LANGUAGES = { en: "English", ja: "日本語" };

const wishes = [new URLSearchParams(location.search).get("language"), recall().language, ...navigator.languages];
export const language = wishes.map((tag) => tag?.split("-")[0]).find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";

const load = async (tag) => (await fetch(`words/${tag}.json`)).json();
const catalogue = Object.assign(...(await Promise.all(["en", language].map(load))));

/** A sentence with its facts filled in, or undefined if there is none. */
export const word = (key, facts = {}) => catalogue[key]?.replace(/\{(\w+)\}/g, (_, name) => facts[name]);

/** Ask the server, in this language. A refusal is an answer too, with its reason in `said`. */
export async function ask(path, { query, body } = {}) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const url = `${path}?${new URLSearchParams({ language, ...query })}`;
    return await (await fetch(url, { ...post, signal: AbortSignal.timeout(15000) })).json();
  } catch {
    return { error: "no_answer", said: word("no_answer") };
  }
}
