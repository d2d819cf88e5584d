// The rules and the cast that are chosen, and the runs that follow each change.

import { call, recall, remember } from "../shared/client.js";
import { field, fill, make, problemView, select } from "../shared/dom.js";
import { Draft } from "../shared/drafts.js";
import { afterPause, Latest } from "../shared/latest.js";
import { rulesChooser, unusedFile } from "../table/lobby.js";
import { linkToScene } from "../table/scene.js";
import { Outlook } from "./outlook.js";
import { Sides } from "./sides.js";

// A fixed seed, so that the figures change only when the fight does.
const SEED = 1;
const MARGINS = [["5", "5 points"], ["3", "3 points"], ["1", "1 point"]];

export class Planning {
  #job = new Latest();
  #lookUp = new Latest();
  #outlook = new Outlook();
  #trouble = make(".stack");
  #lists = make("div");
  #sides = null;

  constructor(files, casts, rulesets) {
    const last = recall("encounter") ?? {};
    const onchange = () => this.#lineUp();
    this.files = files;
    this.rules = rulesChooser(files, rulesets, last.rules, { onchange });
    this.cast = select([["", "The rules' own"], ...casts], last.cast, { onchange });
    this.within = select(MARGINS, "3", { onchange: () => this.#play() });
    this.again = make("button", { onclick: () => (this.#outlook.isBusy ? this.#stop() : this.#play()) }, "Cancel");
    this.toTable = make("button.primary", { disabled: true, onclick: () => this.#begin() }, "Take it to the Table");
    const hint = make("span.muted.small", "There you answer for the first list, and the second plays by its tactics.");
    this.element = make(
      ".encounter.stack",
      make("h1", "How hard is this fight?"),
      make(".row.ends", field("Rules", this.rules), field("Cast", this.cast), field("Margin", this.within)),
      this.#lists,
      make("section.card.stack", { "aria-label": "How it goes" }, this.#trouble, this.#outlook.element, make(".row", this.toTable, this.again, hint)),
    );
    this.#lineUp(last.rules === this.rules.value && last.cast === this.cast.value ? last.kept : null);
  }

  async #chosenRules() {
    const rules = this.rules.value;
    const isUnsaved = this.files.some((each) => each.name === rules && each.isUnsaved);
    return { rules, text: isUnsaved ? (await Draft.open(rules))?.text : null };
  }

  #lineUp(kept) {
    this.#job.cancel();
    this.#sides = null;
    this.toTable.disabled = true;
    fill(this.#lists);
    const work = async (signal) => {
      const roster = await call("POST", "/api/workbench/roster", { ...(await this.#chosenRules()), cast: this.cast.value || null }, { signal });
      const playSoon = afterPause(300, () => this.#play());
      const keep = () => remember("encounter", { rules: this.rules.value, cast: this.cast.value, kept: this.#sides.kept });
      this.#sides = new Sides(roster, kept, () => {
        keep();
        this.#job.cancel();
        this.#outlook.wait();
        playSoon();
      });
      keep();
      fill(this.#lists, this.#sides.element);
      this.#play();
    };
    this.#lookUp.start(work, (problem) => this.#fail(problem));
  }

  #play() {
    if (!this.#sides) return;
    fill(this.#trouble);
    fill(this.again, "Cancel");
    this.toTable.disabled = false;
    this.#outlook.wait();
    const work = async (signal) => {
      const request = { ...(await this.#chosenRules()), cast: this.#sides.cast(), inputs: this.#sides.tactics(), within: Number(this.within.value), seed: SEED };
      const onProgress = ({ so_far, done, total }) => signal.aborted || this.#outlook.show(so_far, done / total);
      this.#outlook.show(await call("POST", "/api/encounter", request, { signal, onProgress }));
      fill(this.again, "Run again");
    };
    this.#job.start(work, (problem) => this.#fail(problem));
  }

  #stop() {
    this.#job.cancel();
    this.#outlook.stop();
    fill(this.again, "Run again");
  }

  #fail(problem) {
    this.#outlook.clear();
    fill(this.again, "Run again");
    fill(this.#trouble, problemView(problem));
  }

  async #begin() {
    this.toTable.disabled = true;
    try {
      const file = unusedFile((await call("GET", "/api/scenes")).campaigns);
      const begun = await call("POST", "/api/scenes/new", { ...(await this.#chosenRules()), cast: this.#sides.cast(true), file });
      location.assign(linkToScene(file, begun.name));
    } catch (problem) {
      fill(this.#trouble, problemView(problem));
    }
    this.toTable.disabled = false;
  }
}
