// Saves the cast in the folder, and leads on to the Table, an encounter and the workbench.

import { pageLink } from "../shared/addresses.js";
import { call, recall, remember } from "../shared/client.js";
import { field, fill, make, problemView } from "../shared/dom.js";
import { Draft, linkTo, unusedName } from "../shared/drafts.js";

export class Saving {
  #trouble = make(".stack");
  #state = make("span.row", { role: "status" });

  /** `casting` has the `draft`, and can `keep` it and `ask` the service about it. */
  constructor(casting) {
    this.casting = casting;
    const oninput = () => ((casting.draft.file = this.name.value), casting.keep());
    this.name = make("input", { required: true, autocomplete: "off", oninput });
    this.button = make("button.primary", "Save");
    const onsubmit = (event) => (event.preventDefault(), this.#try(() => this.#save()));
    this.element = make("form.stack", { onsubmit }, make(".row.ends", field("Save as (.yaml or .csv)", this.name), this.button, this.#state), this.#trouble);
  }

  get #contents() {
    const { rules, characters } = this.casting.draft;
    return JSON.stringify([rules, characters]);
  }

  get isSaved() {
    return this.casting.draft.saved?.contents === this.#contents;
  }

  show() {
    const { file, saved, rules, characters } = this.casting.draft;
    if (this.name !== document.activeElement) this.name.value = file;
    this.element.hidden = characters.length === 0;
    if (!this.isSaved) return fill(this.#state, make("span.badge.warning", "unsaved"));
    fill(
      this.#state,
      make("span.badge.good", `saved in ${saved.name}`),
      make("a", { href: pageLink("table", { rules, cast: saved.name }) }, "Begin a scene"),
      make("a", { href: pageLink("encounter"), onclick: () => remember("encounter", { rules, cast: saved.name }) }, "How hard is the fight?"),
      make("button.quiet", { type: "button", onclick: () => this.#try(() => this.#toWorkbench()) }, "Use in the workbench"),
    );
  }

  async #try(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    fill(this.#trouble);
    await work().catch((problem) => fill(this.#trouble, problemView(problem)));
    this.isBusy = false;
  }

  /** The only file that it writes over is the one that it saved last, unchanged since. */
  async #save() {
    const { draft } = this.casting;
    const typed = draft.file.trim();
    const [name, contents] = [/\.\w+$/.test(typed) ? typed : `${typed}.yaml`, this.#contents];
    const { characters, saved } = draft;
    const { version } = await this.casting.ask("save", { characters, name, version: saved?.name === name ? saved.version : null });
    draft.saved = { name, version, contents };
    this.casting.keep();
  }

  /** The workbench shows a file of the user's, so shipped rules get a house rule that changes nothing yet. */
  async #toWorkbench() {
    const { rules, saved } = this.casting.draft;
    let name = rules;
    if (!this.casting.files.some((each) => each.name === rules)) {
      name = recall(`bench for ${rules}`);
      if (!name || !(await Draft.open(name))) {
        name = await unusedName(`my-${rules.split("/").at(-1)}`);
        new Draft(name, null, { text: `houserule: 1\nextends: ${rules}\n`, version: null }).keep();
        remember(`bench for ${rules}`, name);
      }
    }
    const form = recall(`form ${name}`) ?? {};
    remember(`form ${name}`, form.cast === saved.name ? form : { ...form, cast: saved.name, typed: {} });
    location.assign(linkTo(name));
  }
}
