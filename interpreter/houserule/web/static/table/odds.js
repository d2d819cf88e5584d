// The odds of each choice of the open questions. They are worked out only while they are in sight.

import { recall, remember } from "../shared/client.js";
import { fill, make, problemView, valueText } from "../shared/dom.js";
import { Latest } from "../shared/latest.js";
import { spoken } from "./pieces.js";

export class ChoiceOdds {
  #shown = null;
  #reckoning = new Latest();

  /** They are asked for again whenever what `basis` gives has changed. */
  constructor(scene, { startsOpen = false, basis = () => scene.view.move } = {}) {
    Object.assign(this, { scene, basis });
    this.body = make("div");
    const ontoggle = () => {
      remember("choice odds", this.element.open);
      this.draw();
    };
    this.element = make("details.choice-odds", { open: recall("choice odds") ?? startsOpen, ontoggle }, make("summary.small", "Odds of each choice"), this.body);
  }

  draw() {
    const { view } = this.scene;
    this.element.hidden = !view?.waiting.some((each) => each.kind === "choice");
    const wanted = this.element.open && !this.element.hidden ? JSON.stringify([view.viewer, this.basis()]) : null;
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    fill(this.body, wanted && make("p.muted.small", "Working them out…"));
    const ask = async (signal) => {
      if (!wanted) return;
      const { forecasts } = await this.scene.get("odds", { viewer: view.viewer }, signal);
      if (!signal.aborted) fill(this.body, forecastsView(forecasts));
    };
    this.#reckoning.start(ask, (problem) => fill(this.body, problemView(problem)));
  }
}

function forecastsView(forecasts) {
  const told = forecasts.filter((each) => each.choices.length > 0 || each.notes.length > 0);
  return told.length > 0 ? told.map(forecastView) : make("p.muted.small", "These choices lead to no roll just yet.");
}

function forecastView({ who, name, choices, notes }) {
  const namesOf = (kind) => [...new Set(choices.flatMap((each) => Object.keys(each[kind])))];
  const columns = [...namesOf("chances"), ...namesOf("averages")];
  const figure = ({ chances, averages, runs }, column) => {
    if (Object.hasOwn(averages, column)) return `${runs ? "about " : ""}${averages[column].toFixed(1)}`;
    if (!Object.hasOwn(chances, column)) return "";
    const [chance, rounded] = [chances[column], Math.round(100 * chances[column])];
    const isSure = !runs && [0, 1].includes(chance);
    return `${runs ? "about " : ""}${isSure || rounded % 100 ? rounded : rounded ? ">99" : "<1"}%`;
  };
  const row = (each) => make("tr", make("th", { scope: "row" }, spoken(valueText(each.answer))), columns.map((column) => make("td", figure(each, column))));
  const head = make("thead", make("tr", make("td"), columns.map((column) => make("th", { scope: "col" }, spoken(column)))));
  return [make("table", make("caption", `${who}: ${spoken(name)}`), choices.length > 0 && [head, make("tbody", choices.map(row))]), notes.length > 0 && make("p.muted.small", notes.join(" "))];
}
