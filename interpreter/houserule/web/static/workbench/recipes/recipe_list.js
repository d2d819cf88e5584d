// The cookbook as a list to search and tick. It draws what it is told, and holds no state of a file.

import { field, fill, make, problemView, prose } from "../../shared/dom.js";
import { afterPause } from "../../shared/latest.js";
import { search } from "./search.js";

const TYPING_PAUSE = 300;
const TICKED = ["on", "stale", "edited"];

export class RecipeList {
  searchBox = make("input", {
    type: "search",
    placeholder: "Search: “no soak roll”",
    "aria-label": "Search the recipes",
    autocomplete: "off",
    oninput: () => this.#arrange(),
  });
  element = make(".recipe-list");
  #cards = new Map();
  #recipes = [];

  /** `actions` are `tick(title, on, numbers)` and `ask(title)`, which may fail, and `goTo(line)`. */
  constructor(actions) {
    this.actions = actions;
  }

  /** The cards stay, so that the focus does. */
  show(recipes) {
    this.#recipes = recipes;
    for (const recipe of recipes) {
      if (!this.#cards.has(recipe.title)) this.#cards.set(recipe.title, new Card(recipe, this.actions));
      this.#cards.get(recipe.title).show(recipe);
    }
    if (!this.element.hasChildNodes()) this.#arrange();
  }

  lineOf(title) {
    return this.#cards.get(title).recipe.line;
  }

  /** Scrolls the list, and not the page. */
  reveal(title) {
    const card = this.#cards.get(title)?.element;
    if (card) this.element.scrollTop = card.offsetTop - this.element.clientHeight / 4;
  }

  #arrange() {
    const found = search(this.#recipes, this.searchBox.value);
    const chapters = Map.groupBy(found, (recipe) => (found === this.#recipes ? recipe.chapter : "Found"));
    const chapterView = ([heading, recipes]) =>
      make(
        "section.stack",
        make("h2", heading),
        make(
          ".recipe-cards",
          recipes.map(({ title }) => this.#cards.get(title).element),
        ),
      );
    const none = make("p.notice", { role: "status" }, "No recipe has those words. Any stage can be changed by hand.");
    fill(this.element, found.length > 0 ? [...chapters].map(chapterView) : none);
  }
}

class Card {
  #box = make("input", { type: "checkbox", onchange: () => this.#do("tick", this.#box.checked, {}) });
  #about = make("span.about");
  #form = make(".recipe-form");
  #note = make(".small");
  #trouble = make(".small");
  #inputs = new Map();
  #waiting = 0;

  constructor(recipe, actions) {
    this.actions = actions;
    this.#box.setAttribute("aria-label", recipe.title);
    const fields = recipe.numbers.map(({ name, label, low, high }) => {
      const input = make("input", { type: "number", min: low, max: high, step: 1, required: true });
      const change = () =>
        this.#box.checked &&
        Number.isInteger(input.valueAsNumber) &&
        this.#do("tick", true, { [name]: input.valueAsNumber });
      input.addEventListener("input", afterPause(TYPING_PAUSE, change));
      input.addEventListener("blur", () => input.validity.valid || this.show(this.recipe));
      this.#inputs.set(name, input);
      return field(label, input);
    });
    fill(this.#form, fields, make("button.quiet.small", { onclick: () => this.#do("ask") }, "Show its odds"));
    const label = make("label", this.#box, make("strong", recipe.title), this.#about);
    this.element = make(".card.recipe", { role: "group", "aria-label": `Recipe: ${recipe.title}` }, label);
    this.element.append(this.#form, this.#note, this.#trouble);
  }

  show(recipe) {
    this.recipe = recipe;
    if (this.#waiting) return;
    const { state, about, numbers } = recipe;
    this.element.dataset.state = state;
    this.#box.checked = TICKED.includes(state);
    this.#box.disabled = state === "blocked";
    this.#form.hidden = state !== "on" && state !== "stale";
    // Its own sentence may be untrue of what the author has made of it.
    fill(this.#about, state !== "edited" && prose(about));
    for (const { name, value } of numbers) {
      const input = this.#inputs.get(name);
      if (input !== document.activeElement) input.value = value;
    }
    fill(this.#note, this.#noteOn(recipe));
  }

  #noteOn({ state, why, line }) {
    const place = line > 0 && make("button.place", { onclick: () => this.actions.goTo(line) }, `Line ${line}`);
    if (state === "blocked") return make("p.notice", place, prose(why));
    if (state === "edited") return make("p.notice", place, "Changed by hand. Unticking turns its lines into comments.");
    const mend = make("button.quiet", { onclick: () => this.#do("tick", true, {}) }, "Correct it");
    return state === "stale" && make("p.notice.warning", place, "Its sentence has another number than its code.", mend);
  }

  async #do(action, ...rest) {
    fill(this.#trouble);
    this.#waiting++;
    this.element.ariaBusy = true;
    try {
      await this.actions[action](this.recipe.title, ...rest);
    } catch (problem) {
      fill(this.#trouble, problemView(problem));
    }
    this.element.ariaBusy = --this.#waiting > 0;
    this.show(this.recipe);
  }
}
