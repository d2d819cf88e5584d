// One saved scene as one viewer sees it. It makes moves, and follows those that other programs make.

import { pageLink } from "../shared/addresses.js";
import { call, isStaticSite } from "../shared/client.js";
import { randomId } from "./pieces.js";

export const STORYTELLER = "storyteller";
export const PUBLIC = "public";

const MOVES_AT_A_TIME = 40;
// With a server, the moves may be those of players who sit at the table.
const MILLISECONDS_BETWEEN_LOOKS = isStaticSite ? 1000 : 300;
const PLAYERS_MOVES = ["do", "answer", "declare", "withdraw", "roll", "pool", "adjust", "always"];

export const linkToScene = (file, scene) => pageLink("table", { file, scene });
export const linkToNextScene = (file) => pageLink("table", { after: file });

export class Scene {
  #wanted = MOVES_AT_A_TIME;
  #stamp = null;
  #fetches = 0;
  #rulesMoves = null;
  #unanswered = null;

  /** `onChange` is called with no argument for a move from elsewhere, and with its kind for one made here. */
  constructor(file, name, viewer, onChange, onTrouble) {
    Object.assign(this, { file, name, viewer, onChange, onTrouble, isMoving: false, hasPosts: true });
  }

  get isStoryteller() {
    return this.viewer === STORYTELLER;
  }

  get(route, query = {}) {
    const given = Object.entries({ file: this.file, scene: this.name, ...query }).filter(([, value]) => value != null);
    return call("GET", `/api/scenes/${route}?${new URLSearchParams(given)}`);
  }

  post(route, body) {
    return call("POST", `/api/scenes/${route}`, body);
  }

  async #currentStamp() {
    return (await call("GET", `/api/scenes/stamp?${new URLSearchParams({ file: this.file })}`)).stamp;
  }

  /** Of several at once, only the latest counts. */
  async refresh(kind, viewer = this.viewer) {
    const number = ++this.#fetches;
    const stamp = await this.#currentStamp();
    const [view, { moves }, { standing }] = await Promise.all([
      this.get("view", { viewer }),
      this.get("log", { viewer, last: this.#wanted }),
      this.get("standing", { viewer }),
    ]);
    const rulesMoves = moves.filter((move) => move.kind === "rules").map((move) => [move.number, move.undone]).join() + view.rules;
    const rules = rulesMoves === this.#rulesMoves ? this.rules : await this.get("describe");
    if (number !== this.#fetches) return;
    [this.#stamp, this.#rulesMoves] = [stamp, rulesMoves];
    Object.assign(this, { view, moves, standing, rules, name: view.name, viewer: view.viewer, hasEarlier: moves.length === this.#wanted });
    this.onChange(kind);
  }

  async showEarlier() {
    this.#wanted += MOVES_AT_A_TIME;
    await this.refresh();
  }

  async viewAs(viewer) {
    this.isMoving = true;
    try {
      await this.refresh("view", viewer);
    } finally {
      this.isMoving = false;
    }
  }

  async follow() {
    for (;;) {
      await new Promise((wake) => setTimeout(wake, MILLISECONDS_BETWEEN_LOOKS));
      if (document.hidden || this.isMoving) continue;
      try {
        if ((await this.#currentStamp()) !== this.#stamp && !this.isMoving) await this.refresh();
        this.onTrouble(null);
      } catch (problem) {
        this.onTrouble(problem);
      }
    }
  }

  /** Gives the move, or null while another is on its way. Sent again after no answer came, it counts once. */
  async move(kind, given = {}) {
    if (this.isMoving) return null;
    const body = { file: this.file, scene: this.name, ...(PLAYERS_MOVES.includes(kind) && { by: this.viewer }), ...given };
    const sent = JSON.stringify([kind, body]);
    const key = this.#unanswered?.sent === sent ? this.#unanswered.key : randomId();
    this.isMoving = true;
    document.body.classList.add("moving");
    try {
      this.#unanswered = { sent, key };
      const { made } = await this.post(kind, { ...body, key });
      this.#unanswered = null;
      await this.refresh(kind).catch(this.onTrouble);
      return made;
    } finally {
      this.isMoving = false;
      document.body.classList.remove("moving");
    }
  }

  action(name) {
    return [...this.rules.maneuvers, ...this.rules.pipelines].find((each) => each.name === name);
  }

  get people() {
    return Object.keys(this.view.cast);
  }
}

/** Whether the Storyteller can take it back, or play it again. */
export function isStanding(move) {
  return !move.undone && !["undo", "redo", "carry"].includes(move.kind);
}
