// The panels that the Table and a player's phone both have. Each page lays them out in its own way.

import { fill, make } from "../shared/dom.js";
import { RollBox } from "../shared/rolls.js";
import { sharedView } from "./displays.js";
import { drawLog, saidIn } from "./log.js";
import { ChoiceOdds } from "./odds.js";
import { button, reconcile } from "./pieces.js";
import { drawActions, drawQuestions } from "./questions.js";
import { drawStanding } from "./standing.js";
import { TurnsCard } from "./turns.js";

export class Panels {
  #seen = Infinity;
  #actions = make(".actions");
  #standing = make("ul.standing");
  #moves = make("ol.moves");
  #earlier;

  /** `attempt` runs some work, and shows what went wrong with it. */
  constructor(scene, attempt, oddsSettings) {
    const card = (title, body) => make("section.card.stack", { "aria-label": title }, make("h2", title), body);
    this.scene = scene;
    this.questions = make(".questions");
    this.idle = make("p.muted");
    this.odds = new ChoiceOdds(scene, oddsSettings);
    this.turns = new TurnsCard(scene, attempt);
    this.rolls = new RollBox(scene);
    this.actions = card("Actions", this.#actions);
    this.standing = card("Standing answers", this.#standing);
    this.displays = make(".displays");
    this.#earlier = button(".quiet", "Show earlier moves", () => attempt(() => scene.showEarlier()));
    this.log = make(".scroll", this.#moves, this.#earlier);
    this.spoken = make("p.unseen", { "aria-live": "polite" });
  }

  /** The questions, the form for a turn, the actions and the standing answers. */
  drawPlay() {
    const { scene } = this;
    const { finished, waiting, actions } = scene.view;
    drawQuestions(this.questions, scene);
    fill(this.idle, actions.length > 0 ? "Nobody. Take an action." : "Nobody.").hidden = finished || waiting.length > 0;
    this.turns.draw();
    drawActions(this.#actions, scene);
    drawStanding(this.#standing, scene);
    this.actions.hidden = this.#actions.children.length === 0;
    this.standing.hidden = finished || scene.standing.length === 0;
  }

  /** Tracks are on the characters' cards. */
  drawDisplays() {
    const { view, people } = this.scene;
    const shared = view.displays.filter((each) => each.kind !== "track" || each.problem);
    reconcile(this.displays, shared.map((each) => [[each, people], () => sharedView(each, people)]));
  }

  drawLog() {
    drawLog(this.#moves, this.scene);
    this.#earlier.hidden = !this.scene.hasEarlier;
  }

  /** Tells a screen reader what has happened since the last time. */
  announce() {
    const { moves, view } = this.scene;
    fill(this.spoken, moves.filter((move) => move.number > this.#seen).flatMap(saidIn).join(" "));
    this.#seen = view.move;
  }
}
