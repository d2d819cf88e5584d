// A whole turn on one form: "same again", the main choices, the switches, and a line to type.
// It knows no server. A page gives it a view's `forms[who]`, and functions that make the move and give its odds.

import { fill, make, problemView, prose } from "./dom.js";
import { afterPause, Latest } from "./latest.js";

const ASK = "ask";
const MOST_COMPLETIONS = 12;
const MILLISECONDS_BEFORE_ODDS = 200;
const STATES = { ahead: "declared", given: "this turn", "put back": "put back" };

const spoken = (name) => name.replaceAll("_", " ");
const signed = (number) => (number > 0 ? `+${number}` : String(number));
const press = (selector, label, onclick) => make(`button${selector}`, { type: "button", onclick }, label);
let formsMade = 0;

/** One of a view's `declared`, as a line of a list. */
export function declaredView({ who, line, state, problem }, withdraw) {
  return make(
    `li.declaration.${state.replace(" ", "-")}`,
    make("span.said", make("strong", who, " "), line || "nothing special"),
    make("span.badge", STATES[state]),
    withdraw && make("button.quiet", { type: "button", onclick: withdraw, "aria-label": `Withdraw the declaration of ${who}` }, "Withdraw"),
    problem && make("span.problem", prose(problem)),
  );
}

export class TurnForm {
  #form = null;
  #shown = "";
  #id = `turn-${++formsMade}`;
  /** By field, what has been touched. The rest is as `#start` has it. */
  #touched = new Map();
  /** The actions that come before the one that is being picked, each as answers by field. */
  #earlier = [];
  /** What is added to the dice, the difficulty and the like. */
  #added = new Map();
  /** What the odds on the form are of, and all else that they rest on. */
  #reckoned = "";
  #basis = "";
  #reckoning = new Latest();
  /** A refusal stays in sight until the form says something else. */
  #refused = null;

  /**
   * `declare(line)` gets a text, or answers by question. It throws what the server refused, and gives null if the move
   * was not sent. `odds(line, signal)` gives the forecast of a text.
   */
  constructor(who, { declare, odds }) {
    Object.assign(this, { who, declare, odds });
    for (const part of ["again", "picks", "switches", "trouble"]) this[part] = make(`.turn-${part}`);
    this.outlook = make("span.turn-outlook.small", { "aria-live": "polite" });
    this.notes = make("p.turn-notes.muted.small");
    this.preview = make("span.muted.small.turn-preview");
    this.completions = make("datalist", { id: this.#id });
    const hints = { autocomplete: "off", autocapitalize: "none", spellcheck: "false", enterkeyhint: "send", maxlength: 1000 };
    this.line = make("input", { ...hints, list: this.#id, "aria-label": `The turn of ${who}, in words`, oninput: () => this.#complete() });
    this.more = press(".quiet", "Add an action", () => this.#addAction());
    this.go = press("", "Declare", () => this.#send(this.#answers()));
    this.buttons = make(".row", this.go, this.more, this.preview, this.outlook);
    const say = (event) => {
      event.preventDefault();
      if (this.line.value.trim()) this.#send(this.line.value);
    };
    this.element = make(
      ".turn",
      { role: "group", "aria-label": `The turn of ${who}` },
      [this.again, this.picks, this.switches, this.buttons],
      make("form.row.turn-line", { onsubmit: say }, this.line, this.completions, make("button", "Say it")),
      [this.trouble, this.notes],
    );
  }

  /** What has been typed or picked stays, as far as it is still on offer. The odds are asked for again if `basis` is new. */
  update(form, basis) {
    const shown = JSON.stringify([form.fields, form.again, form.again_problem]);
    [this.#form, this.#basis] = [form, JSON.stringify(basis)];
    this.#reckon();
    if (shown === this.#shown) return;
    this.#shown = shown;
    const canRepeat = Boolean(form.again) && !form.again_problem;
    const again = make("button.again", { type: "button", disabled: !canRepeat, onclick: () => this.#send("same again") }, "Same again", make("span.small", form.again));
    fill(this.again, form.again && again, form.again && form.again_problem && make("span.problem", prose(form.again_problem)));
    again.classList.toggle("primary", canRepeat);
    this.go.classList.toggle("primary", !canRepeat);
    this.#drawFields();
  }

  focus() {
    const usual = this.element.querySelector("button.primary");
    (this.wasTyped || this.buttons.hidden ? this.line : usual).focus({ preventScroll: true });
  }

  #fields(...kinds) {
    return this.#form.fields.filter((field) => kinds.includes(field.kind));
  }

  #picked(field) {
    const kept = this.#touched.get(field.name)?.filter((each) => field.choices.includes(each));
    return kept && (kept.length > 0 || field.kind === "rare") ? kept : this.#start(field);
  }

  #start(field) {
    return ["main", "standing"].includes(field.kind) ? [field.last[0] ?? field.default].filter(Boolean) : [];
  }

  #drawFields() {
    const focused = this.element.contains(document.activeElement) && document.activeElement.dataset.choice;
    fill(this.picks, this.#fields("main", "standing").map((field) => this.#fieldView(field)));
    fill(this.switches, this.#fields("rare", "").map((field) => this.#fieldView(field)), this.#form.fields.length > 0 && this.#form.adjustable.map((word) => this.#stepper(word)));
    [...this.element.querySelectorAll("[data-choice]")].find((each) => each.dataset.choice === focused)?.focus({ preventScroll: true });
    this.buttons.hidden = this.#form.fields.length === 0;
    this.more.hidden = this.#fields("main").length === 0;
    const words = (answers) => this.#fields("main").map((field) => spoken(answers[field.name] ?? "")).reverse().join(" ");
    const first = words(Object.fromEntries(this.#fields("main").map((field) => [field.name, this.#picked(field)[0]])));
    this.line.placeholder = first.trim() ? `Or type it: ${first}` : "Type the answers, with commas between them";
    fill(this.preview, this.#earlier.length > 0 && [`After ${this.#earlier.map(words).join(", ")} `, press(".quiet", "Clear", () => this.#reset())]);
    this.#reckon();
  }

  /** A switch shows only what turns it on, and a second tap turns it off. */
  #fieldView(field) {
    const isSwitch = !["main", "standing"].includes(field.kind);
    const picked = this.#picked(field);
    const choices = isSwitch ? field.choices.filter((each) => each !== field.default) : field.choices;
    const isLone = isSwitch && choices.join() === "yes";
    const chip = (choice) => {
      const onchange = (event) => {
        const others = isSwitch && field.several ? picked.filter((each) => each !== choice) : [];
        this.#touched.set(field.name, event.target.checked ? [...others, choice] : others);
        this.#drawFields();
      };
      const own = { name: `${this.#id}-${field.name}`, "data-choice": `${field.name} ${choice}` };
      const input = make("input", { ...own, type: isSwitch ? "checkbox" : "radio", checked: picked.includes(choice), onchange });
      const title = Object.hasOwn(field.notes, choice) ? field.notes[choice] : isLone && field.about;
      return make("label.chip", { title: title || null }, input, isLone ? field.label : choice === ASK && !isSwitch ? "ask me" : spoken(choice));
    };
    const head = !isLone && make("span.turn-label", { title: field.about || null }, field.label);
    return make(".turn-field", { role: isSwitch ? "group" : "radiogroup", "aria-label": field.label }, head, make(".chips", choices.map(chip)));
  }

  #stepper(word) {
    const added = make("output", signed(this.#added.get(word) ?? 0));
    const step = (by, sign, verb) => {
      const onclick = () => {
        this.#added.set(word, (this.#added.get(word) ?? 0) + by);
        fill(added, signed(this.#added.get(word)));
        this.#reckon();
      };
      return make("button.chip", { type: "button", onclick, "data-choice": `${word} ${sign}`, "aria-label": `${verb} the ${spoken(word)}` }, sign);
    };
    return make(".turn-field", make("span.turn-label", spoken(word)), make(".chips.stepper", step(-1, "−", "Lower"), added, step(1, "+", "Raise")));
  }

  #addAction() {
    this.#earlier.push(Object.fromEntries(this.#fields("main").map((field) => [field.name, this.#picked(field)[0]])));
    this.#drawFields();
  }

  #answers() {
    const given = this.#form.fields.map((field) => {
      const earlier = field.kind === "main" ? this.#earlier.map((each) => each[field.name]).filter(Boolean) : [];
      // One that stands may say more than a single choice can show.
      const stays = field.kind === "standing" && field.last.length > 0 && !this.#touched.has(field.name);
      return [field.name, stays ? [] : [...earlier, ...this.#picked(field)]];
    });
    given.push(["adjust", [...this.#added].filter(([, by]) => by !== 0).map(([word, by]) => `${word} ${signed(by)}`).join(", ")]);
    return Object.fromEntries(given.filter(([, answers]) => answers.length > 0));
  }

  #asLine() {
    const { adjust, ...answers } = this.#answers();
    const words = this.#form.fields.filter((field) => Object.hasOwn(answers, field.name)).map((field) => answers[field.name].map((each) => field.words[each]));
    // The main answers go action by action, as they would be typed.
    const rows = Array.from({ length: Math.max(0, ...words.map((each) => each.length)) }, (_, row) => words.map((each) => each[row]));
    return [...rows.flat(), adjust].filter(Boolean).join(", ");
  }

  /** A form that nobody is looking at asks for no odds: it has to be due, or touched. */
  #lineInUse() {
    const isInUse = this.#form.asked || this.#touched.size + this.#added.size > 0;
    return this.line.value.trim() || (isInUse ? this.#asLine() : "");
  }

  #reckon() {
    const line = this.#lineInUse();
    if (this.#reckoned === (this.#reckoned = line && line + this.#basis)) return;
    if (this.#refused !== line) fill(this.trouble);
    this.#reckoning.cancel();
    this.outlook.classList.add("stale");
    this.#askForOdds();
  }

  #askForOdds = afterPause(MILLISECONDS_BEFORE_ODDS, () => {
    const line = this.#lineInUse();
    const show = ({ choices: [first], notes }) => {
      fill(this.outlook, first && [`${first.answer}: `, make("strong", first.text)]);
      fill(this.notes, notes.length > 0 && prose(notes.join(" ")));
      this.outlook.classList.remove("stale");
    };
    // A line that is half typed is no mistake yet.
    const clear = () => show({ choices: [], notes: [] });
    this.#reckoning.start(async (signal) => {
      const forecast = line && (await this.odds(line, signal));
      if (!signal.aborted) forecast ? show(forecast) : clear();
    }, clear);
  });

  /** Offers whole lines, since a browser puts a completion in the place of all that has been typed. */
  #complete() {
    const typed = this.line.value;
    const starts = [0, ...[...typed.matchAll(/[\s,]+/g)].map((gap) => gap.index + gap[0].length)].filter((start) => start < typed.length);
    const lines = starts.flatMap((start) =>
      this.#form.completions.filter((each) => each.toLowerCase().startsWith(typed.slice(start).toLowerCase())).map((each) => typed.slice(0, start) + each),
    );
    fill(this.completions, [...new Set(lines)].filter((each) => each !== typed).slice(0, MOST_COMPLETIONS).map((value) => make("option", { value })));
    this.#reckon();
  }

  #reset() {
    this.#touched.clear();
    this.#added.clear();
    this.#earlier = [];
    this.#drawFields();
  }

  #send(line) {
    this.wasTyped = line === this.line.value;
    return this.#try(async () => {
      if ((await this.declare(line)) === null) return;
      this.line.value = "";
      this.#complete();
      this.#reset();
    });
  }

  async #try(move) {
    try {
      fill(this.trouble);
      await move();
    } catch (problem) {
      this.#refused = this.#lineInUse();
      fill(this.trouble, problemView(problem));
    }
  }
}
