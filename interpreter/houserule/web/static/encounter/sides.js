// Two lists of fighters, each with a count and a tactic.

import { fill, make, select } from "../shared/dom.js";

const MOST = 99;

export class Sides {
  #cards = [make("section.card.stack"), make("section.card.stack")];

  /** `kept` is that of an earlier visit. A fighter holds no sheet, so the cast file is always read afresh. */
  constructor(roster, kept, onChange) {
    Object.assign(this, { roster, onChange });
    this.lists = kept?.offered === this.#offered ? kept.lists : this.#asInTheCast();
    const sides = [...new Set(roster.people.map(({ side }) => side))];
    const words = !roster.side_trait
      ? "These rules say themselves who is on which side, whatever list a fighter is in."
      : sides.length > 2 && `The cast has ${sides.length} sides. Here each list fights as one.`;
    this.element = make(".stack", words && make("p.notice.small", words), make(".sides", this.#cards));
    this.lists.forEach((_, index) => this.#draw(index));
  }

  get kept() {
    return { offered: this.#offered, lists: this.lists };
  }

  /** Once this has changed, as when someone joins the cast, the lists start afresh. */
  get #offered() {
    const { people, templates, tactics } = this.roster;
    return JSON.stringify([people.map((each) => [each.side, this.#fighter(each)]), templates, tactics.map(({ name }) => name)]);
  }

  /** The first side against all the rest. A side that is named after one character is no name for a list. */
  #asInTheCast() {
    const { people } = this.roster;
    const parts = [true, false].map((isFirst) => people.filter(({ side }) => (side === people[0].side) === isFirst));
    return parts.map((part, index) => ({
      side: part.find(({ name, side }) => side !== name)?.side ?? ["party", "opposition"][index],
      fighters: part.map((person) => this.#fighter(person)),
    }));
  }

  #fighter({ name, count, traits }) {
    return { name, source: name, count, tactic: traits[this.roster.tactic_trait] ?? this.roster.usual ?? "none" };
  }

  get #fighters() {
    return this.lists.flatMap(({ side, fighters }, list) => fighters.filter(({ count }) => count > 0).map((each) => ({ ...each, side, list })));
  }

  /** Sheets by name. `forTheTable`, only the second list has tactics, since someone with one is asked nothing. */
  cast(forTheTable = false) {
    const { people, side_trait, tactic_trait } = this.roster;
    const entries = this.#fighters.map(({ name, source, isTemplate, count, tactic, side, list }) => {
      const sheet = isTemplate ? { like: source } : { ...people.find((each) => each.name === source).traits };
      if (side_trait) sheet[side_trait] = side;
      if (tactic_trait) sheet[tactic_trait] = forTheTable && list === 0 ? "none" : tactic;
      return [count > 1 ? `${name} x${count}` : name, sheet];
    });
    return Object.fromEntries(entries);
  }

  /** `none` has to be an input, since a sheet with no tactic takes the usual one. */
  tactics() {
    const trait = this.roster.tactic_trait;
    return Object.fromEntries(this.#fighters.filter(({ tactic }) => trait && tactic === "none").map(({ name }) => [`${name}.${trait}`, "none"]));
  }

  #draw(index) {
    const { people, templates } = this.roster;
    const { side, fighters } = this.lists[index];
    const offered = [...people.map((person) => this.#fighter(person)), ...templates.map((source) => this.#fromTemplate(source))];
    const label = ({ source, isTemplate }) => (isTemplate ? `${source} (template)` : source);
    const chooser = select(offered.map((each, place) => [place, label(each)]), null, { "aria-label": `Fighter for ${side}` });
    const add = () => {
      const chosen = offered[chooser.value];
      fighters.push({ ...chosen, name: this.#unusedName(chosen.name) });
      this.#changed(index, ".fighter:last-of-type input");
    };
    this.#cards[index].setAttribute("aria-label", side);
    fill(
      this.#cards[index],
      make("h2", side),
      make("ul.fighters", fighters.map((fighter) => this.#row(fighter, index))),
      offered.length > 0 && make(".row.adding", chooser, make("button", { onclick: add, "aria-label": `Add to ${side}` }, "Add")),
    );
  }

  #fromTemplate(source) {
    const name = source.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
    return { ...this.#fighter({ name, count: 1, traits: {} }), source, isTemplate: true };
  }

  /** A number would make it a member of the crowd of that name. */
  #unusedName(name) {
    const taken = this.lists.flatMap(({ fighters }) => fighters.map((each) => each.name.toLowerCase()));
    for (let number = 1; ; number++) {
      const own = number > 1 ? `${name} (${number})` : name;
      if (!taken.includes(own.toLowerCase())) return own;
    }
  }

  #row(fighter, index) {
    const { tactics } = this.roster;
    const oninput = ({ target }) => {
      if (!target.validity.valid) return;
      fighter.count = Number(target.value);
      this.onChange();
    };
    const onblur = ({ target }) => (target.value = fighter.count);
    const count = make("input", { type: "number", min: 0, max: MOST, required: true, value: fighter.count, "aria-label": `How many of ${fighter.name}`, oninput, onblur });
    const choices = [...tactics.map(({ name }) => name), ["none", "default answers"]];
    const onchange = ({ target }) => ((fighter.tactic = target.value), this.onChange());
    const tactic = select(choices, fighter.tactic, { "aria-label": `Tactic of ${fighter.name}`, onchange });
    tactics.forEach(({ about }, place) => (tactic.options[place].title = about));
    const remove = () => {
      this.lists[index].fighters.splice(this.lists[index].fighters.indexOf(fighter), 1);
      this.#changed(index, ".adding select");
    };
    return make("li.fighter", make("span", fighter.name), count, tactic, make("button.quiet", { onclick: remove, "aria-label": `Remove ${fighter.name}` }, "✕"));
  }

  #changed(index, toFocus) {
    this.#draw(index);
    this.#cards[index].querySelector(toFocus)?.focus();
    this.onChange();
  }
}
