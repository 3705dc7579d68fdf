// What the person at this seat does: a move, the cards of a pass, and asking for a hint.
import { $, put } from "./dom.js";
import { word } from "./words.js";

const SETTLING = 700; // Milliseconds after a tap that changes the table, in which another is a slip.
const JOINS_A_HAND = ["cards_received", "card_picked_up", "card_drawn"];

let lastTap = -Infinity;

/** Say something above the hand. A tap that does nothing is always explained. */
export function explain(reason, kind = "") {
  put($("reason"), reason);
  $("reason").className = kind;
}

function isSlip() {
  const isSoon = performance.now() - lastTap < SETTLING;
  if (isSoon) explain(word("too_soon"));
  return isSoon;
}

/** For a tap that changes the table. A second, just after, was aimed at what lay there before. */
export const deliberate = (act) => (...given) => {
  if (isSlip()) return;
  lastTap = performance.now();
  act(...given);
};

export class Player {
  hasChosen = false; // Whether the server holds the picked cards until this seat's turn.
  advised = [];
  received = [];

  /**
   * `send` takes a request for the server, and `redraw` draws the same scene again. `draft` is a
   * move that has been begun: the cards `picked` for a pass or discard, or the open `group` of bids.
   */
  constructor(send, redraw, draft) {
    Object.assign(this, { send, redraw, draft });
  }

  /** Take note of the position that is now shown. */
  see({ scene, has_chosen }) {
    if (scene.version !== this.scene?.version) this.advised = [];
    const { picked, group } = this.draft;
    this.draft.picked = picked.filter((card) => scene.hand.flat().includes(card)).slice(0, scene.to_choose);
    this.draft.group = scene.moves.length ? group : undefined;
    // A reason stays while others move, but is out of date once it is this seat's turn.
    if (scene.moves.length && !this.scene?.moves.length && !this.mustChooseAgain) explain("");
    this.hasChosen = Boolean(scene.to_choose) && (has_chosen || scene.version <= this.chosenAt);
    for (const { type, seat, card, cards = [card] } of scene.events) {
      if (type === "trick_won" || type === "deal_started") this.received = [];
      if (seat === scene.seat && JOINS_A_HAND.includes(type)) this.received.push(...cards);
    }
    this.scene = scene;
  }

  request(message) {
    if ($("desk").ariaBusy === "true") return explain(word("on_its_way"));
    $("desk").ariaBusy = "true";
    this.mustChooseAgain = false;
    explain("");
    this.send({ ...message, version: this.scene?.version });
  }

  act = deliberate((action) => this.request({ action }));

  open(group) {
    this.draft.group = group;
    this.redraw();
  }

  pick(card) {
    if (isSlip()) return;
    const { picked } = this.draft;
    const isFull = picked.length === this.scene.to_choose;
    explain("");
    if (picked.includes(card)) this.draft.picked = picked.filter((each) => each !== card);
    else if (this.scene.to_choose === 1) this.draft.picked = [card];
    else if (isFull) explain(word("put_one_back"));
    else picked.push(card);
    this.redraw();
  }

  confirm = () => {
    if (this.draft.picked.length < this.scene.to_choose) return explain(word("pick_more", { count: this.scene.to_choose }));
    const action = this.draft.picked.join(" ");
    if (this.scene.moves.length) this.act(action);
    else deliberate(() => this.request({ type: "choose", action }))();
  };

  /** The server holds the choice. `latest` is the newest version that it has sent. */
  choiceIsKept(latest) {
    Object.assign(this, { hasChosen: true, chosenAt: latest });
    this.redraw();
  }

  /** The server has refused the choice, or may have lost it with the connection. */
  forgetChoice(mustChooseAgain) {
    Object.assign(this, { chosenAt: -1, mustChooseAgain });
  }

  /** The table stays open meanwhile, so the person can move without waiting for it. */
  askForHint = () => {
    if ($("reason").className === "thinking") return;
    explain(word("thinking"), "thinking");
    this.send({ type: "hint" });
  };

  takeHint({ version, moves, said }) {
    if (version !== this.scene.version || $("desk").ariaBusy === "true") return;
    this.advised = moves;
    explain(said, "hint");
    this.open(this.scene.moves.find((group) => group.title && group.moves.some(({ text }) => moves.includes(text)))?.title ?? this.draft.group);
  }
}
