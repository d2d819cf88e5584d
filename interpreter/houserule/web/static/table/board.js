// A scene on the screen: the bar, and the panels around the questions.

import { pageLink } from "../shared/addresses.js";
import { fill, make, problemView, select, toast, valueText } from "../shared/dom.js";
import { isStaticSite } from "../shared/client.js";
import { timeLeftText } from "../shared/effects.js";
import { addDialog, drawCast, sheetDialog } from "./cast.js";
import { moveDialog } from "./forms.js";
import { saidIn, undoDialog } from "./log.js";
import { Panels } from "./panels.js";
import { button, reconcile, spoken } from "./pieces.js";
import { playersDialog } from "./players.js";
import { postDialog } from "./posts.js";
import { rulesDialog } from "./rules.js";
import { isStanding, linkToNextScene, linkToScene, PUBLIC, Scene, STORYTELLER } from "./scene.js";

const MOST_FACTS = 6;
const MOST_LAST_WORDS = 3;
const MOST_FULL_CARDS = 4;

export async function showBoard(main, file, name, viewer) {
  const board = new Board(file, name, viewer ?? STORYTELLER);
  await board.scene.refresh("view");
  fill(main, board.element);
  board.focusQuestion();
  board.scene.follow();
}

class Board {
  constructor(file, name, viewer) {
    const scene = new Scene(file, name, viewer, (kind) => this.#draw(kind), (problem) => this.#warn(problem));
    scene.onSettled = (kind, id) => this.#settle(kind, id);
    this.scene = scene;
    for (const part of ["title", "chooser", "trouble", "lately", "cast", "state"]) this[part] = make(`.${part}`);
    const panels = (this.panels = new Panels(scene, (work) => this.#try(work)));
    this.undo = button("", "Undo", () => this.#undo());
    this.redo = button("", "Redo", () => this.#try(() => scene.move("redo").then((made) => made && this.#settle("redo"))));
    this.end = button(".quiet", "End the scene", () => moveDialog(scene, { title: "End the scene where it stands", kind: "end", verb: "End it" }));
    this.otherRules = button(".quiet", "Change the rules", () => this.#try(() => rulesDialog(scene)));
    this.add = button(".quiet.push", "Add someone", () => addDialog(scene));
    this.tools = make(".row", !isStaticSite && button("", "Players", () => playersDialog(scene)), this.undo, this.redo);
    this.files = make(".row.push", button(".quiet", "Export", () => this.#try(() => this.#export())), this.otherRules, this.end);
    this.heading = make("h2", { tabindex: -1 }, "Waiting for");
    this.asking = make("section.card.stack.asking", { "aria-label": "Questions" }, this.lately, this.heading, this.state, panels.idle, panels.questions, panels.odds.element);
    const log = make("section.card.column.log", { "aria-label": "Log" }, make(".row", make("h2", "Log"), button(".push", "Copy a post", () => postDialog(scene))), panels.log, this.files);
    this.element = make(
      ".board",
      make(".bar-top", this.title, make(".row.push", this.chooser, this.tools)),
      this.trouble,
      make(
        ".columns",
        make(".column.middle", this.asking, panels.turns.element, panels.rolls.element, panels.actions, panels.standing),
        make("section.column.left", { "aria-label": "Cast" }, make(".row", make("h2", "Cast"), this.add), this.cast),
        make(".column.right", panels.displays, log),
      ),
      panels.spoken,
    );
  }

  #draw(kind) {
    const { scene, panels } = this;
    const { view, moves, isStoryteller } = scene;
    const hadFocus = panels.questions.contains(document.activeElement);
    history.replaceState(null, "", linkToScene(scene.file, scene.name) + (isStoryteller ? "" : `&${new URLSearchParams({ as: scene.viewer })}`));
    document.title = `${view.name} · houserule`;
    if (kind) this.#clearTrouble();
    this.#drawBar();
    drawCast(this.cast, scene);
    this.cast.classList.toggle("compact", scene.people.length > MOST_FULL_CARDS);
    panels.drawPlay();
    this.#putFirstWhatNoFormAnswers();
    panels.odds.draw();
    panels.rolls.draw();
    panels.drawDisplays();
    panels.drawLog();
    panels.announce();
    if (kind) panels.log.scrollTo(0, 0);
    const lastWords = moves.filter(isStanding).map(saidIn).findLast((said) => said.length > 0) ?? [];
    const another = make("a", { href: linkToNextScene(scene.file) }, "Begin the next scene with these sheets");
    fill(this.lately, !view.finished && lastWords.slice(-MOST_LAST_WORDS).map((text) => make("p.headline.say", text)));
    fill(this.heading, view.finished ? "The scene is over" : "Waiting for");
    fill(this.state, view.finished && [make("p.prompt", lastWords.at(-1)), isStoryteller && another]);
    this.tools.hidden = this.files.hidden = !isStoryteller;
    this.add.hidden = this.otherRules.hidden = this.end.hidden = !isStoryteller || view.finished;
    this.undo.disabled = !this.#undoable && !scene.hasEarlier;
    this.redo.disabled = !canRedo(moves);
    // Not to the next question's default: a key that was meant for the old question would then answer the new one.
    if (!kind && hadFocus && !panels.questions.contains(document.activeElement)) this.heading.focus({ preventScroll: true });
  }

  /** The open questions, without those that begin a turn. */
  get #offTheForms() {
    const { waiting, forms } = this.scene.view;
    return waiting.filter(({ id, kind }) => kind && !Object.values(forms).some((form) => form.asked === id && form.fields.length > 0));
  }

  /** While players think over their turns on their phones, a ruling must not wait out of sight below their forms. */
  #putFirstWhatNoFormAnswers() {
    const ids = this.#offTheForms.map((each) => each.id);
    const isMixed = ids.length > 0 && this.panels.turns.isDue;
    this.asking.classList.toggle("urgent", isMixed);
    for (const group of this.panels.questions.children) {
      group.classList.toggle("later", isMixed && ![...group.querySelectorAll("[data-id]")].some((each) => ids.includes(each.dataset.id)));
    }
  }

  #drawBar() {
    const { view, file, people, viewer } = this.scene;
    const timeOf = (name) => timeLeftText(view.conditions[""].find((each) => each.name === name) ?? {});
    const facts = view.notable[""].slice(0, MOST_FACTS).map((name) => [spoken(name), [valueText(view.scene[name]), timeOf(name)].filter(Boolean).join(", ")]);
    const factsView = facts.length > 0 ? facts.map(([name, text]) => make("span", make("span.muted", name), " ", spoken(text))) : "Scene traits";
    const title = () =>
      make(
        ".row",
        make("a.back", { href: pageLink("table"), "aria-label": "All scenes", title: "All scenes" }, "←"),
        make("div", make("h1", view.name), make("p.muted.small", `${view.rules} · ${file}`)),
        Object.keys(view.scene).length > 0 && button(".facts", factsView, () => sheetDialog(this.scene, ""), { title: "The traits of the scene" }),
      );
    reconcile(this.title, [[[view.name, view.rules, facts], title]]);
    const viewers = [[STORYTELLER, "Storyteller"], ...new Set([...people, viewer].filter((each) => ![STORYTELLER, PUBLIC].includes(each))), [PUBLIC, "Public"]];
    const onchange = (event) => this.#try(() => this.scene.viewAs(event.target.value)).then(() => (event.target.value = this.scene.viewer));
    const chooser = () => make("label.row", make("span.muted.small", "See it as"), select(viewers, viewer, { onchange, "aria-label": "See it as" }));
    reconcile(this.chooser, [[viewers, chooser]]);
    this.element.classList.toggle("as-player", !this.scene.isStoryteller);
  }

  get #undoable() {
    return this.scene.moves.findLast((move) => isStanding(move) && move.kind !== "start");
  }

  /** By its number, so that it is never a move which has just come from elsewhere. */
  async #undo() {
    const move = this.#undoable;
    try {
      if (!(await this.scene.move("undo", { move: move?.number }))) return;
      toast(move ? `Undone: ${move.text}` : "Undone.");
      this.#settle("undo");
    } catch (problem) {
      if (move) undoDialog(this.scene, move, problem);
      else this.#warn(problem, true);
    }
  }

  async #export() {
    const text = JSON.stringify(await this.scene.get("export"));
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    make("a", { href, download: `${this.scene.name}.json` }).click();
    URL.revokeObjectURL(href);
  }

  async #try(work) {
    try {
      await work();
    } catch (problem) {
      this.#warn(problem, true);
    }
  }

  /** What the reader asked for and did not get stays until their next move. */
  #warn(problem, stays = false) {
    if (!stays && this.trouble.classList.contains("stays")) return;
    this.trouble.classList.toggle("stays", stays);
    reconcile(this.trouble, problem ? [[problem.message, () => problemView(problem)]] : []);
  }

  #clearTrouble() {
    this.trouble.classList.remove("stays");
    fill(this.trouble);
  }

  #settle(kind, id) {
    const focus = document.activeElement;
    if (["answer", "roll", "do"].includes(kind) || focus === document.body || focus.disabled) this.focusQuestion(id);
  }

  /** The question that follows the one of this `id` in the same action, or else the first. */
  focusQuestion(id = "") {
    const { turns, questions } = this.panels;
    if (turns.isInUse && this.#offTheForms.length === 0 && turns.focus()) return;
    const open = [...questions.querySelectorAll(".owed:not(.later) [data-id]")];
    const next = open.find((each) => each.dataset.id.split(".")[1] === id.split(".")[1]) ?? open[0];
    (next?.querySelector(".first") ?? next?.querySelector("button") ?? this.heading).focus({ preventScroll: turns.isDue });
  }
}

/** Whether an undo has been neither redone nor followed by a new move. */
function canRedo(moves) {
  let open = 0;
  for (const { kind } of moves.filter((each) => each.kind !== "carry")) open = kind === "undo" ? open + 1 : kind === "redo" ? Math.max(0, open - 1) : 0;
  return open > 0;
}
