// What the person at this seat does: a move, the cards of a pass, and asking for a hint.
import { $, setText } from "./dom.js";
import { word } from "./words.js";

const SETTLING = 700; // Milliseconds after a tap that changes the table, in which another is a slip.

let lastTap = -Infinity;
const isSettling = () => performance.now() - lastTap < SETTLING;

/** For a tap that changes the table. A second, just after, was aimed at what lay there before. */
export const deliberate = (act) => (...given) => {
  if (isSettling()) return;
  lastTap = performance.now();
  act(...given);
};

export class Player {
  picked = new Set(); // The cards of a pass or discard, until it is confirmed.
  hasChosen = false; // Whether the server holds them until this seat's turn.
  advised = [];
  received = [];

  /** `send` takes a request for the server, and `redraw` draws the same scene again. */
  constructor(send, redraw) {
    Object.assign(this, { send, redraw });
  }

  /** Take note of the position that is now shown. */
  see({ scene, version, has_chosen, received }) {
    if (version !== this.version) this.advised = [];
    if (!scene.to_choose || scene.to_choose !== this.scene?.to_choose) this.picked.clear();
    // A reason stays while others move, but is out of date once it is this seat's turn.
    if (scene.moves.length && !this.scene?.moves.length) this.explain("");
    this.hasChosen = Boolean(scene.to_choose) && (has_chosen || version <= this.chosenAt);
    Object.assign(this, { scene, version, received });
  }

  explain = (reason, kind = "") => {
    setText("reason", reason);
    $("reason").className = kind;
  };

  request(message) {
    if ($("desk").ariaBusy === "true") return;
    $("desk").ariaBusy = "true";
    this.explain("");
    this.send({ ...message, version: this.version });
  }

  act = deliberate((action) => this.request({ action }));

  pick = (card) => {
    if (isSettling()) return;
    if (this.scene.to_choose === 1 && !this.picked.has(card)) this.picked.clear();
    const isFull = this.picked.size === this.scene.to_choose;
    this.explain(isFull && !this.picked.has(card) ? word("put_one_back") : "");
    if (!this.picked.delete(card) && !isFull) this.picked.add(card);
    this.redraw();
  };

  confirm = () => {
    if (this.picked.size < this.scene.to_choose) return this.explain(this.scene.prompt);
    const action = [...this.picked].join(" ");
    if (this.scene.moves.length) this.act(action);
    else deliberate(() => this.request({ type: "choose", action }))();
  };

  /** The server holds the choice. `latest` is the newest version that it has sent. */
  choiceIsKept(latest) {
    Object.assign(this, { hasChosen: true, chosenAt: latest });
    this.redraw();
  }

  chooseAgain() {
    Object.assign(this, { hasChosen: false, chosenAt: -1 });
  }

  takeHint({ version, moves, said }) {
    if (version !== this.version) return;
    this.advised = moves;
    this.explain(said, "hint");
    this.redraw();
  }
}
