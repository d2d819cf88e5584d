// The card on which turns are declared: whose form is open, the form, and what everyone has declared.

import { fill, make, toast } from "../shared/dom.js";
import { declaredView, TurnForm } from "../shared/turn.js";
import { button, reconcile } from "./pieces.js";

export class TurnsCard {
  #forms = new Map();
  #chosen = null;
  #due = "";

  /** `attempt` runs a move, and shows what went wrong with it. */
  constructor(scene, attempt) {
    Object.assign(this, { scene, attempt });
    this.heading = make("h2");
    this.people = make(".row.turn-people", { role: "tablist", "aria-label": "Whose turn to declare" });
    this.holder = make("div");
    this.list = make("ul.declarations", { "aria-label": "Declared" });
    this.element = make("section.card.stack.turns", { "aria-label": "Declare" }, make(".row", this.heading, this.people), this.holder, this.list);
  }

  draw() {
    const { forms, declared, viewer, cast, scene, adjustments } = this.scene.view;
    const people = Object.keys(forms);
    const due = people.filter((who) => forms[who].asked);
    // It turns to whoever is asked next, but not while a line for someone else is half typed.
    const isNews = this.#due !== (this.#due = due.map((who) => forms[who].asked).join());
    const isTyping = this.#forms.get(this.#chosen)?.line.value;
    if (!people.includes(this.#chosen) || (isNews && !isTyping && due.length > 0 && !due.includes(this.#chosen))) this.#chosen = due[0] ?? people[0];
    const who = this.#chosen;
    const tab = (each) => button(due.includes(each) ? ".due" : "", each, () => this.#choose(each), { role: "tab", "aria-selected": String(each === who) });
    reconcile(this.people, people.length > 1 ? people.map((each) => [[each, each === who, due.includes(each)], () => tab(each)]) : []);
    fill(this.heading, !who ? "Declared" : due.includes(who) ? `${who}'s turn` : `${who}, ahead of time`);
    const form = who && this.#formOf(who);
    form?.update(forms[who], [viewer, cast, scene, adjustments, this.scene.standing, declared.filter((each) => this.scene.isStoryteller || each.who === who)]);
    reconcile(this.holder, form ? [[who, () => form.element]] : []);
    const mayWithdraw = (each) => (this.scene.isStoryteller || each.who === viewer) && each === declared.findLast((other) => other.who === each.who);
    const withdraw = (each) => mayWithdraw(each) && (() => this.attempt(() => this.scene.move("withdraw", { who: each.who })));
    reconcile(this.list, declared.map((each) => [[each, mayWithdraw(each)], () => declaredView(each, withdraw(each))]));
    this.element.hidden = !who && declared.length === 0;
    // It goes above the questions when it has the quicker way to answer them.
    this.isDue = due.some((each) => forms[each].fields.length > 0);
    this.isInUse = this.isDue && Boolean(forms[who].again);
    this.element.classList.toggle("due", this.isDue);
  }

  /** Says whether there was a turn to go to. */
  focus() {
    const isDue = Boolean(this.scene.view.forms[this.#chosen]?.asked);
    if (isDue) this.#formOf(this.#chosen).focus();
    return isDue;
  }

  #choose(who) {
    this.#chosen = who;
    this.draw();
    this.people.querySelector("[aria-selected=true]").focus();
  }

  #formOf(who) {
    const declare = async (line) => {
      const wasTyped = this.#forms.get(who).wasTyped;
      const made = await this.scene.move("declare", { who, line });
      if (!made) return null;
      made.warnings.forEach(toast);
      // The card stayed with this form while its line was there.
      [this.#forms.get(who).line.value, this.#due] = ["", ""];
      this.draw();
      if (this.#chosen) this.#formOf(this.#chosen).wasTyped = wasTyped;
      if (!this.focus()) this.scene.onSettled("answer");
      return made;
    };
    const odds = async (line, signal) => (await this.scene.get("odds", { viewer: this.scene.viewer, who, line }, signal)).forecasts[0];
    if (!this.#forms.has(who)) this.#forms.set(who, new TurnForm(who, { declare, odds }));
    return this.#forms.get(who);
  }
}
