// One scene on the screen: a view and its words, from a position or from the close of a trick or deal.
import { looks } from "./cards.js";
import { drawControls } from "./controls.js";
import { $, box, sentence } from "./dom.js";
import { brief, drawFelt } from "./felt.js";
import { word } from "./words.js";

/** Each zone goes to one place: the felt, the hands, the middle, or the strip of facts. */
function sortZones({ view, said }) {
  const zones = view.zones.map((zone, place) => ({ ...zone, title: said.zones[place] }));
  // A trick that does not say who played each card can only be shown as a row.
  const isLaidOut = (zone) => zone.layout === "cross" || (zone.layout === "trick" && zone.played_by.length === zone.count);
  const hasHands = zones.some((zone) => zone.name === "hand");
  const isHand = (zone) => zone.owner !== null && zone.cards.length === zone.count && (hasHands ? zone.name === "hand" : zone.layout === "row");
  const laidOut = zones.filter(isLaidOut);
  const rest = zones.filter((zone) => zone.count && !isLaidOut(zone));
  const hands = rest.filter(isHand).sort((a, b) => (a.owner === view.seat) - (b.owner === view.seat));
  // The plates already count each seat's hidden cards and tricks.
  const others = rest.filter((zone) => !isHand(zone) && (zone.owner === null || (zone.cards.length && zone.name !== "taken")));
  const isMiddleFree = !laidOut.length || (view.details?.to_play === null && !laidOut.some((zone) => zone.count));
  const loose = others.filter((zone) => isMiddleFree && zone.owner === null);
  return { laidOut, hands, loose, aside: others.filter((zone) => !loose.includes(zone)) };
}

/** `moves`, if given, are buttons to show in place of the legal actions. */
export function drawScene(scene, { act, explain, prompt = scene.said.prompt, news = "", lines = [], moves }) {
  const { view, said } = scene;
  for (const [text, look] of Object.entries(said.looks)) looks.set(text, look);
  const { laidOut, hands, loose, aside } = sortZones(scene);
  const focused = document.querySelector("#desk button:focus-visible")?.value;
  const [rows, buttons] = drawControls(scene, moves ? [] : hands, act, explain);
  const aim = !moves && word(`aim.${view.rules.game}`);
  const isOwn = ({ seat }) => seat !== null && seat === view.seat;
  const ownFirst = [...lines.filter(isOwn), ...lines.filter((line) => !isOwn(line))];

  $("status").textContent = said.details;
  $("facts").replaceChildren(...said.facts.map((fact) => box("fact", fact)), ...aside.map(brief));
  $("felt").replaceChildren(drawFelt(scene, laidOut, loose));
  $("news").textContent = aim || news;
  if ($("prompt").textContent !== prompt) $("prompt").textContent = prompt; // Or it is read aloud again.
  $("result").replaceChildren(...ownFirst.map((line) => sentence(line.text, isOwn(line) ? "own" : "")));
  $("hands").replaceChildren(...rows);
  $("moves").replaceChildren(...(moves ?? buttons));
  // The focus goes only where the keyboard had put it. Anywhere else, Space would make a move.
  [...$("desk").querySelectorAll("button")].find(({ value }) => value === focused)?.focus({ preventScroll: true });
}
