// The options of some rules, and the house rules to lay over them, each as a part of a form that folds away.

import { fill, make } from "../shared/dom.js";
import { call } from "../shared/client.js";
import { control } from "./forms.js";
import { checkbox, typedText } from "./pieces.js";

export class OptionsForm {
  #controls = [];
  #fields = make(".fields");
  element = make("details", { hidden: true }, make("summary.small", "Options"), this.#fields);

  /** `inForce` holds those that stay as they were set. */
  constructor({ inForce = {} } = {}) {
    Object.assign(this, { inForce, typed: {} });
  }

  /** `overview` is what /api/describe gave for `asked`, or null if the rules do not load. What was typed is kept. */
  show(asked, overview, describe = (query) => call("POST", "/api/describe", { ...asked, ...query })) {
    if (this.#controls.length > 0) this.typed = this.read();
    const rules = { rules: overview, people: overview?.cast, get: (_, query) => describe(query) };
    const settable = (overview?.options ?? []).filter((each) => !each.is);
    this.#controls = settable.map((each) => {
      const usual = Object.hasOwn(this.inForce, each.name) ? this.inForce[each.name] : each.value;
      const made = control(rules, { ...each, default: usual, required: false });
      if (Object.hasOwn(this.typed, each.name)) made.input.value = typedText(this.typed[each.name]);
      if (made.input.selectedIndex < 0) made.input.selectedIndex = 0;
      return { name: each.name, ...made };
    });
    fill(this.#fields, this.#controls.map((each) => each.element));
    this.element.hidden = settable.length === 0;
  }

  /** Only those that were given a value. */
  read() {
    return Object.fromEntries(this.#controls.map((each) => [each.name, each.read()]).filter(([, value]) => value !== undefined));
  }
}

/** What `--also` is on the command line. The user's `files` go on top of the shipped ones. */
export class AlsoChooser {
  #summary = make("summary.small");
  #boxes;

  constructor(files, rulesets, ticked, onchange) {
    const choices = [...rulesets.filter((each) => each.extends.length > 0), ...files.map((name) => ({ name }))];
    this.#boxes = choices.map(({ name, title, about }) => checkbox(title || name, { value: name, checked: ticked.includes(name), title: about || null, onchange }));
    this.element = make("details", this.#summary, make(".people", this.#boxes.map(([, label]) => label)));
  }

  /** Those that are ticked, to go with these `rules`. A campaign's own rules, which have no name here, take none. */
  besides(rules) {
    for (const [box, label] of this.#boxes) label.hidden = !rules || box.value === rules;
    const ticked = this.#boxes.filter(([box, label]) => box.checked && !label.hidden);
    fill(this.#summary, `Together with${ticked.length > 0 ? ` ${ticked.map(([, label]) => label.textContent).join(", ")}` : "…"}`);
    this.element.hidden = !rules;
    return ticked.map(([box]) => box.value);
  }
}
