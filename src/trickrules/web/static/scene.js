// One scene on the screen.
import { drawHands, drawMoves } from "./controls.js";
import { $, box, sentence, setText } from "./dom.js";
import { brief, drawFelt } from "./felt.js";

const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.52, 0.45]; // For the cards on the felt.

/** `buttons`, if given, are shown in place of the legal moves. `helps` are shown beside the prompt. */
export function drawScene(scene, player, { prompt = scene.prompt, news = "", buttons, helps = [] } = {}) {
  const focused = $("desk").contains(document.activeElement) && document.activeElement;
  const lines = scene.is_scored ? scene.result : [];

  $("status").textContent = scene.status;
  $("facts").replaceChildren(...scene.facts.map((fact) => box("fact", fact)), ...scene.areas.filter(({ place }) => place === "aside").map(brief));
  $("felt").replaceChildren(...drawFelt(scene));
  $("news").textContent = news;
  setText("prompt", prompt);
  if ($("result").textContent !== lines.map(({ text }) => text).join("")) {
    $("result").replaceChildren(...lines.map(({ text, is_own }) => sentence(text, is_own ? "own" : "")));
  }
  $("hands").replaceChildren(...(buttons ? [] : drawHands(scene, player)));
  $("moves").replaceChildren(...(buttons ?? drawMoves(scene, player)));
  $("helps").replaceChildren(...helps);
  fit();
  if (focused && !focused.isConnected) keepFocus(focused.value);
}

/** If its button has gone, the focus goes to the prompt, where a stray key makes no move. */
function keepFocus(key) {
  const same = [...$("desk").querySelectorAll("button")].find(({ value }) => value === key);
  (same ?? $("prompt")).focus({ preventScroll: true });
}

/** Shrink the cards until all is on the screen. Nothing is ever cut off: at worst the page scrolls. */
function fit() {
  const room = innerHeight - document.querySelector("header").offsetHeight;
  SCALES.some((scale) => {
    $("screen").style.setProperty("--scale", scale);
    return $("screen").offsetHeight <= room + 1;
  });
}
addEventListener("resize", fit);
