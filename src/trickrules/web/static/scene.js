// One scene on the screen.
import { drawHands, drawMoves } from "./controls.js";
import { $, el, put, sentence } from "./dom.js";
import { drawAbout, drawFelt } from "./felt.js";
import { confetti, withMotion } from "./motion.js";
import { language, word } from "./words.js";

const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.52, 0.45]; // For the cards.

/**
 * `buttons`, if given, are shown in place of the hands and legal moves, and `helps` beside the
 * prompt. `felt` is another scene to show on the table top, such as a trick that has just ended.
 */
export function drawScene(scene, player, { felt = scene, prompt = scene.prompt, news = "", buttons, helps = [] }) {
  const focused = $("desk").contains(document.activeElement) && document.activeElement;
  withMotion(() => {
    put($("about"), drawAbout(felt));
    put($("felt"), drawFelt(felt));
    put($("news"), news);
    put($("win"), scene.is_scored && scene.winners && drawWin(scene));
    put($("result"), scene.is_scored && drawResult(scene));
    put($("prompt"), prompt);
    put($("helps"), helps);
    put($("moves"), buttons ?? drawMoves(scene, player));
    put($("hands"), !buttons && drawHands(scene, player));
    $("asking").className = !buttons && (scene.moves.length || (scene.to_choose && !player.hasChosen)) ? "my-turn" : "";
    fit();
  });
  // If its button has gone, the focus goes to the prompt, where a stray key makes no move.
  if (focused && focused !== document.activeElement) (focused.isConnected ? focused : $("prompt")).focus({ preventScroll: true });
}

/** After a last trick, the first line is about that alone, and the second says how the deal came out. */
function drawResult({ result, areas }) {
  const kinds = areas.some(({ played_by }) => played_by.length) ? ["minor", "outcome"] : [];
  return result.map(({ text, is_own }, n) => sentence(text, kinds[n] ?? (is_own ? "own" : "")));
}

function drawWin({ winners, plates, seat }) {
  const names = new Intl.ListFormat(language).format(winners.map((each) => plates[each].name));
  const key = ["nobody_wins", winners[0] === seat ? "you_win" : "one_wins"][winners.length] ?? "several_win";
  return [el("h2", {}, word(key, { names })), winners.includes(seat) && confetti()];
}

/** Shrink the cards until all is on the screen. Nothing is ever cut off: at worst the page scrolls. */
function fit() {
  const room = innerHeight - document.querySelector("header").offsetHeight;
  SCALES.some((scale) => {
    $("screen").style.setProperty("--scale", scale);
    return $("screen").offsetHeight <= room + 1 && $("felt").scrollWidth <= $("felt").clientWidth + 1;
  });
}
addEventListener("resize", fit);
