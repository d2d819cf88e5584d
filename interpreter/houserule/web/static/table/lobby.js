// Begin a scene, or open a saved one.

import { Draft, listFiles } from "../shared/drafts.js";
import { field, fill, make, problemView } from "../shared/dom.js";
import { call, recall } from "../shared/client.js";
import { AlsoChooser, OptionsForm } from "./options.js";
import { avatar, checkbox } from "./pieces.js";
import { linkToNextScene, linkToScene } from "./scene.js";

const ENDING = ".scene";

/** The user's files first. If nothing is `chosen`, the one that is open in the workbench is. */
export function rulesChooser(files, rulesets, chosen, attributes) {
  const option = (value, label) => make("option", { value, selected: value === (chosen ?? recall("open")) }, label);
  const own = files.map(({ name, isUnsaved }) => option(name, isUnsaved ? `${name} (unsaved)` : name));
  const shipped = rulesets.filter((each) => each.kind !== "core-rolls").map((each) => option(each.name, each.title || each.name));
  const groups = Object.entries({ "Your files": own, Shipped: shipped }).filter(([, options]) => options.length > 0);
  return make("select", attributes, groups.map(([label, options]) => make("optgroup", { label }, options)));
}

export async function showLobby(main) {
  // The Back button would show the list as it was before the scene began.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const [{ campaigns }, files, { casts }, { rulesets }] = await Promise.all([
    call("GET", "/api/scenes"),
    listFiles(),
    call("GET", "/api/workbench/files"),
    call("GET", "/api/shipped"),
  ]);
  const saved = ({ file, scenes, problem }) =>
    make(
      ".card.stack",
      make("h3", file),
      problem && make("p.notice.warning.small", problem),
      make(".row", [...scenes].reverse().map((scene) => make("a.scene-link", { href: linkToScene(file, scene) }, scene))),
      scenes.length > 0 && make("a.small", { href: linkToNextScene(file) }, "Next scene of this campaign"),
    );
  fill(
    main,
    make(
      ".lobby",
      make("section.stack", make("h1", "Begin a scene"), new Beginning(campaigns, files, casts, rulesets).element),
      make(
        "section.stack",
        make("h1", "Saved scenes"),
        campaigns.map(saved),
        campaigns.length === 0 && make("p.muted", "None yet. Every move of a scene is saved in this folder as it is made."),
      ),
    ),
  );
}

class Beginning {
  #people = [];
  #looks = 0;
  #shownFile = null;
  #hasChosenRules = false;

  constructor(campaigns, files, casts, rulesets) {
    Object.assign(this, { campaigns, files, trouble: make("div"), list: make(".people") });
    const onchange = () => (this.looking = this.#lookAtCast());
    const asked = new URLSearchParams(location.search);
    const after = asked.get("after");
    this.rules = rulesChooser(files, rulesets, asked.get("rules"), { onchange: () => ((this.#hasChosenRules = true), onchange()) });
    this.ownRules = make("option", { value: "" }, "The campaign's");
    this.also = new AlsoChooser(files.filter((each) => !each.isUnsaved).map((each) => each.name), rulesets, [], onchange);
    this.options = new OptionsForm();
    const castChooser = (none) => make("select", { onchange }, make("option", { value: "" }, none), casts.map((file) => make("option", { value: file }, file)));
    [this.cast, this.add] = [castChooser("The rules' own"), castChooser("None")];
    if (casts.includes(asked.get("cast"))) this.cast.value = asked.get("cast");
    const file = after ?? unusedFile(campaigns);
    this.file = make("input", { value: file, list: "campaigns", required: true, autocomplete: "off", onchange });
    this.name = make("input", { autocomplete: "off", placeholder: "Optional" });
    this.seed = make("input", { type: "number", placeholder: "At random" });
    this.carries = make("p.muted.small");
    const [free, freeLabel] = checkbox("Free: no turn structure, the table keeps its own order");
    const [real, realLabel] = checkbox("Real dice: each roll waits for its faces");
    Object.assign(this, { free, real, submit: make("button.primary", "Begin") });
    this.element = make(
      "form.card.stack",
      { onsubmit: (event) => this.#begin(event) },
      make(".fields", field("Rules", this.rules), field("Cast", this.cast), field("Newcomers", this.add)),
      this.also.element,
      this.list,
      freeLabel,
      realLabel,
      this.options.element,
      make(".fields", field("Name of the scene", this.name), field("Keep it in", this.file), field("Seed", this.seed)),
      make("datalist", { id: "campaigns" }, campaigns.map(({ file }) => make("option", { value: file }))),
      this.carries,
      this.trouble,
      make(".row", this.submit),
    );
    onchange();
  }

  get #fileName() {
    const name = this.file.value.trim();
    return name.toLowerCase().endsWith(ENDING) ? name : name + ENDING;
  }

  /** With no name of rules, it is under the campaign's. */
  async #chosen() {
    const rules = this.rules.value;
    const isUnsaved = this.files.some((each) => each.name === rules && each.isUnsaved);
    return { rules, also: this.also.besides(rules), text: isUnsaved ? (await Draft.open(rules))?.text : null, cast: this.cast.value || null };
  }

  #offerCampaign(goesOn) {
    this.cast.options[0].text = goesOn ? "The campaign's" : "The rules' own";
    if (!goesOn) return this.ownRules.remove();
    const chosen = this.#hasChosenRules ? this.rules.value : "";
    this.rules.prepend(this.ownRules);
    this.rules.value = chosen;
  }

  async #lookAtCast() {
    const look = ++this.#looks;
    const file = this.#fileName;
    const goesOn = this.campaigns.some((each) => each.file === file && each.scenes.length > 0);
    this.#offerCampaign(goesOn);
    let [problem, asked, preview] = [null, null, null];
    try {
      asked = await this.#chosen();
      preview = await call("POST", "/api/scenes/preview", { ...asked, file, add: this.add.value || null });
    } catch (failure) {
      problem = failure;
    }
    if (look !== this.#looks) return;
    if (preview && !asked.rules) this.ownRules.text = `${preview.rules.name} (the campaign's)`;
    if (preview?.real_dice && file !== this.#shownFile) this.real.checked = true;
    if (preview) this.#shownFile = file;
    const ofCampaign = (query) => call("GET", `/api/scenes/describe?${new URLSearchParams({ file, ...query })}`);
    this.options.show(asked, preview?.rules, asked?.rules ? undefined : ofCampaign);
    this.#showPeople(preview?.people ?? []);
    fill(this.carries, goesOn && `This scene carries on with the sheets that are in ${file}.`);
    fill(this.trouble, problem && problemView(problem));
  }

  /** A box that has been ticked or unticked by hand stays so. */
  #showPeople(people) {
    const names = people.map((each) => each.name);
    const before = new Map(this.#people.map((each) => [each.name, each]));
    this.#people = people.map((person) => {
      const old = before.get(person.name);
      const ticked = (box, usual) => (old && old[box].checked !== old[usual] ? old[box].checked : person[usual]);
      const [plays, playsLabel] = checkbox([avatar(person.name, names), person.name], { checked: person.is_new || ticked("plays", "chosen"), disabled: person.is_new });
      const [hides, hidesLabel] = checkbox("hidden sheet", { "aria-label": `Hide the sheet of ${person.name}`, checked: ticked("hides", "hidden") });
      const badges = [person.is_new && make("span.badge", "new"), !person.standing && make("span.badge.warning", "not standing")];
      return { ...person, plays, hides, row: make(".row", playsLabel, badges, make(".push.muted.small", hidesLabel)) };
    });
    fill(this.list, this.#people.map((each) => each.row));
  }

  async #begin(event) {
    event.preventDefault();
    this.submit.disabled = true;
    try {
      await this.looking;
      const names = (test) => this.#people.filter(test).map((each) => each.name);
      const begun = await call("POST", "/api/scenes/new", {
        ...(await this.#chosen()),
        options: this.options.read(),
        file: this.#fileName,
        name: this.name.value.trim() || null,
        who: this.#people.length > 0 ? names((each) => each.plays.checked && !each.is_new) : null,
        add: this.add.value || null,
        hidden: names((each) => each.hides.checked && !each.hidden),
        revealed: names((each) => each.hidden && !each.hides.checked),
        seed: this.seed.value ? Number(this.seed.value) : null,
        free: this.free.checked,
        real_dice: this.real.checked,
      });
      const link = linkToScene(this.#fileName, begun.name);
      if (begun.warnings.length === 0) return location.assign(link);
      fill(this.trouble, make(".stack", begun.warnings.map((text) => make("p.notice.warning", text)), make("a", { href: link }, "Go to the scene")));
    } catch (problem) {
      fill(this.trouble, problemView(problem));
      this.submit.disabled = false;
    }
  }
}

export function unusedFile(campaigns) {
  const taken = campaigns.map(({ file }) => file.toLowerCase());
  for (let number = 1; ; number++) {
    const name = `campaign${number > 1 ? `-${number}` : ""}${ENDING}`;
    if (!taken.includes(name)) return name;
  }
}
