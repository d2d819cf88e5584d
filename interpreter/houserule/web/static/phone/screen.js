// What a player sees: their questions, their dice, their sheet, the others and the log. Only what is in sight is drawn.

import { fill, make, problemView } from "../shared/dom.js";
import { declaredView } from "../shared/turn.js";
import { drawCast, traitList } from "../table/cast.js";
import { saidIn } from "../table/log.js";
import { Panels } from "../table/panels.js";
import { avatar, button, reconcile } from "../table/pieces.js";
import { isStanding } from "../table/scene.js";
import { Seat } from "./seat.js";

const MOST_LAST_WORDS = 30;
const MILLISECONDS_OF_BUZZ = 150;
const OWN_PARTS = ["Dice", "Sheet"];
// A laptop or a shared screen has room for these beside whichever other part is chosen.
const SIDE_PARTS = ["Scene", "Log"];
const WIDE = matchMedia("(min-width: 64rem)");
// Whatever these do to a player's odds shows in the view.
const ORDINARY_MOVES = ["answer", "declare", "withdraw", "do", "roll", "throw", "adjust"];

/** The odds are worked out again only if this changes, and not each time that another player answers. */
function basisOfOdds({ view, moves, standing }) {
  const ruling = moves.findLast((move) => !ORDINARY_MOVES.includes(move.kind))?.number;
  const own = (all, key) => all.filter((each) => each[key] === view.viewer);
  return [view.name, own(view.waiting, "who"), own(view.declared, "who"), view.cast, view.scene, view.adjustments, standing, ruling];
}

export class Screen {
  #tab = "Play";
  #wasAsked = true;
  #goesStepByStep = false;

  constructor(token) {
    const scene = new Seat(token, (kind) => this.#draw(kind), (problem) => this.#warn(problem));
    scene.onSettled = () => this.#goToWhoIsAsked();
    this.scene = scene;
    for (const part of ["who", "characters", "trouble", "lately", "sheet"]) this[part] = make(`.${part}`);
    [this.own, this.cast] = [make(".own.compact"), make(".cast.compact")];
    const panels = (this.panels = new Panels(scene, (work) => this.#try(work), { startsOpen: true, basis: () => basisOfOdds(scene) }));
    this.absent = make("p.card.muted", "Connecting…");
    this.heading = make("h2");
    this.why = make("p.why.small");
    this.declared = make("ul.declarations");
    this.steps = button(".quiet", "Answer one question at a time", () => ((this.#goesStepByStep = true), this.#show("Play")));
    this.asking = make("section.card.stack.asking", { "aria-label": "Questions" }, this.heading, panels.idle, panels.questions, panels.odds.element);
    this.parts = {
      Play: [make(".column", make(".card.status", this.own, this.lately, this.why, this.declared), this.asking, panels.turns.element, this.steps, panels.actions, panels.standing), () => this.#drawPlay()],
      Dice: [make(".column", panels.rolls.element), () => panels.rolls.draw()],
      Sheet: [make("section.card", { "aria-label": "Sheet" }, this.sheet), () => this.#drawSheet()],
      Scene: [make("section.column", { "aria-label": "Scene" }, panels.displays, this.cast), () => this.#drawOthers()],
      Log: [make("section.card.log", { "aria-label": "Log" }, panels.log), () => panels.drawLog()],
    };
    this.buttons = Object.fromEntries(Object.keys(this.parts).map((name) => [name, button("", name, () => this.#show(name))]));
    this.tabs = make("nav.tabs", { "aria-label": "Parts" }, Object.values(this.buttons));
    const parts = make(".parts", Object.values(this.parts).map(([element]) => element));
    this.element = make(".phone", make("header", this.who, this.characters, this.trouble), this.absent, parts, this.tabs, panels.spoken);
    WIDE.addEventListener("change", () => this.#show(this.#tab));
    this.#show("Play");
  }

  #show(tab) {
    this.#tab = tab;
    this.#drawParts();
    this.#try(() => this.scene.showLog(WIDE.matches || this.#tab === "Log"));
    scrollTo(0, 0);
  }

  #drawParts() {
    const { view, character } = this.scene;
    const isAtTheSide = (name) => WIDE.matches && SIDE_PARTS.includes(name);
    const hasTab = (name) => !isAtTheSide(name) && (character || !OWN_PARTS.includes(name));
    if (!hasTab(this.#tab)) this.#tab = "Play";
    for (const [name, [element, draw]] of Object.entries(this.parts)) {
      element.hidden = !view || !(name === this.#tab || isAtTheSide(name));
      if (!element.hidden) draw();
      this.buttons[name].hidden = !hasTab(name);
      this.buttons[name].setAttribute("aria-current", name === this.#tab);
    }
    this.tabs.hidden = !view || (WIDE.matches && !character);
    this.buttons.Play.classList.toggle("asked", this.#questions.length > 0);
  }

  /** The player's own. Those of others come with no kind. */
  get #questions() {
    return this.scene.view?.waiting.filter((each) => each.kind) ?? [];
  }

  #draw(kind) {
    const { view, character, asked } = this.scene;
    const isAsked = this.#questions.length > 0 || asked.length > 0;
    document.title = `${isAsked ? "● " : ""}${character ?? view?.name ?? "Onlooker"} · houserule`;
    // A browser lets a page buzz only once it has been touched.
    if (isAsked && !this.#wasAsked && !kind && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(MILLISECONDS_OF_BUZZ);
    this.#wasAsked = isAsked;
    const absence = character ? `${character} is in no scene just now. This page follows as soon as they are.` : "No scene has begun. This page follows as soon as one has.";
    fill(this.absent, absence).hidden = Boolean(view);
    this.element.classList.toggle("watching", !character);
    this.#drawHeader();
    this.#drawParts();
    if (!view) return;
    this.panels.announce();
    this.element.dataset.move = view.move;
    // The form is taller than the screen, and what came of the player's move is at the top.
    if (kind && this.#tab === "Play") scrollTo(0, 0);
  }

  /** It stays in sight, and its height does not change with who is waited for. */
  #drawHeader() {
    const { view, character, characters, asked } = this.scene;
    const owing = [...new Set(view?.waiting.map((each) => each.who))];
    const isAsked = this.#questions.length > 0;
    const state = () => (isAsked ? button(".primary.push", "Your move", () => this.#show("Play")) : make("p.muted.small.push", owing.length > 0 && `Waiting for ${owing.join(", ")}`));
    const title = () => make(".row", view && character && avatar(character, this.scene.people), make("h1", character ?? "Watching"), view && make("p.muted.small.scene-name", view.name), state());
    reconcile(this.who, [[[character, isAsked || owing, view && [view.name, this.scene.people]], title]]);
    const choice = (name) => {
      const attributes = { "aria-pressed": String(name === character), "aria-description": asked.includes(name) ? "Waited for" : null };
      return button(asked.includes(name) ? ".asked" : "", name, () => this.#try(() => this.scene.viewAs(name)), attributes);
    };
    const choices = () => make(".row", { role: "group", "aria-label": "Your characters" }, characters.map(choice));
    reconcile(this.characters, characters.length > 1 ? [[[character, characters, asked], choices]] : []);
  }

  #drawPlay() {
    const { scene, panels } = this;
    const { view, moves, character, people } = scene;
    drawCast(this.own, scene, people.filter((who) => who === character));
    const lastWords = moves.filter(isStanding).flatMap(saidIn).slice(-MOST_LAST_WORDS);
    const line = (text) => make(character && text.includes(character) ? "p.mine" : "p", text);
    reconcile(this.lately, [[[character, lastWords], () => make("div", lastWords.length > 0 ? lastWords.map(line) : make("p", "What happens is told here."))]]);
    panels.drawPlay();
    const questions = this.#questions;
    const isOnTheForm = panels.turns.isDue && questions.every((each) => each.id === view.forms[character].asked);
    this.#goesStepByStep &&= questions.length > 0;
    this.steps.hidden = !isOnTheForm || this.#goesStepByStep;
    const why = view.displays.map((each) => each.why ?? {}).find((each) => Object.hasOwn(each, character))?.[character];
    fill(this.why, why && `${character} ${why}`).hidden = !why || this.steps.hidden;
    // Everyone's declarations are below the form, where they shift nothing as they come in.
    const declared = view.declared.filter((each) => each.who === character && each.state !== "given");
    reconcile(this.declared, declared.map((each) => [each, () => declaredView(each)]));
    // The header says who else is waited for.
    this.asking.hidden = !this.steps.hidden || Boolean(character && questions.length === 0 && !view.finished);
    fill(this.heading, view.finished ? "The scene is over" : "Waiting for").hidden = questions.length > 0;
    if (!this.asking.hidden) panels.odds.draw();
  }

  #drawOthers() {
    const { character, people } = this.scene;
    this.panels.drawDisplays();
    drawCast(this.cast, this.scene, people.filter((who) => who !== character));
  }

  /** What the player was looking for stays in the box when the sheet changes. */
  #drawSheet() {
    const { view, character } = this.scene;
    const build = () => {
      const { filter, list, draw } = traitList(this.scene, character);
      filter.value = this.sheet.querySelector("input")?.value ?? "";
      draw();
      return make(".stack", filter, list);
    };
    reconcile(this.sheet, [[[character, view.cast[character], view.conditions[character], view.modified[character]], build]]);
  }

  /** Only after the player's own move, so that nothing changes under their finger. */
  #goToWhoIsAsked() {
    const [next] = this.scene.asked;
    if (next && this.#questions.length === 0) this.#try(() => this.scene.viewAs(next));
  }

  async #try(work) {
    try {
      await work();
    } catch (problem) {
      this.#warn(problem);
    }
  }

  #warn(problem) {
    reconcile(this.trouble, problem ? [[problem.message, () => problemView(problem)]] : []);
    if (problem?.code !== "wrong-token") return;
    // Nothing of the game stays on the screen of a link that has been revoked.
    document.querySelector("dialog")?.close();
    document.title = "houserule";
    fill(this.element, this.trouble);
  }
}
