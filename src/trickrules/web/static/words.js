// The page's own sentences. All that is said about a game comes from the server, ready made.
import { recall } from "./store.js";

export const LANGUAGES = { en: "English", ja: "日本語" };

export let language;
let catalogue, wanted;

const load = async (tag) => (await fetch(`words/${tag}.json`)).json();

/** From now on, speak this language. */
export async function speak(tag) {
  wanted = tag;
  const loaded = await Promise.all(["en", tag].map(load));
  if (tag !== wanted) return; // Another was chosen meanwhile.
  catalogue = Object.assign(...loaded);
  document.documentElement.lang = language = tag;
  document.title = word("title");
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.dataset.word);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = word(node.dataset.label);
}

/** A sentence with its facts filled in, or undefined if there is none. */
export const word = (key, facts = {}) => catalogue[key]?.replace(/\{(\w+)\}/g, (_, name) => facts[name]);

export const optionTitle = (name) => word(`option.${name}`) ?? name.replaceAll("_", " ");

const wishes = [new URLSearchParams(location.search).get("language"), recall().language, ...navigator.languages];
await speak(wishes.map((tag) => tag?.split("-")[0]).find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en");
