// Choosing rules and the house rules to lay over them, for a new scene or one that is under way.

import { call, recall } from "../shared/client.js";
import { field, fill, make } from "../shared/dom.js";
import { moveDialog } from "./forms.js";
import { OptionsForm } from "./options.js";
import { checkbox } from "./pieces.js";

/** The user's files first. If nothing is `chosen`, the one that is open in the workbench is. */
export function rulesChooser(files, rulesets, chosen, attributes) {
  const option = (value, label) => make("option", { value, selected: value === (chosen ?? recall("open")) }, label);
  const own = files.map(({ name, isUnsaved }) => option(name, isUnsaved ? `${name} (unsaved)` : name));
  const shipped = rulesets.filter((each) => each.kind !== "core-rolls").map((each) => option(each.name, each.title || each.name));
  const groups = Object.entries({ "Your files": own, Shipped: shipped }).filter(([, options]) => options.length > 0);
  return make("select", attributes, groups.map(([label, options]) => make("optgroup", { label }, options)));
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

// If the rules do not load, the move says why.
const describe = (asked) => call("POST", "/api/describe", asked).catch(() => null);

/** The scene's rules, and then those that were laid over them. It is named for the first, and lists its files as they were loaded. */
async function rulesInForce({ rules, view }, files, rulesets) {
  const shippedAs = (file) => rulesets.find(({ name }) => [`rulesets/${name}.yaml`, `rulesets/${name}/ruleset.yaml`].includes(file));
  const loaded = rules.files.map((file) => (files.includes(file) ? { name: file } : shippedAs(file))).filter(Boolean);
  const titles = await Promise.all(loaded.map(async ({ name, title }) => title ?? (await describe({ rules: name }))?.name));
  return loaded.slice(titles.lastIndexOf(view.rules)).map((each) => each.name);
}

export async function rulesDialog(scene) {
  const [{ files }, { rulesets }] = await Promise.all([call("GET", "/api/workbench/files"), call("GET", "/api/shipped")]);
  const wereSet = scene.rules.options.filter((each) => JSON.stringify(each.value) !== JSON.stringify(each.default));
  const options = new OptionsForm({ inForce: Object.fromEntries(wereSet.map(({ name, value }) => [name, value])) });
  const chosen = () => ({ rules: rules.value, also: also.besides(rules.value) });
  const look = async () => {
    const asked = chosen();
    const overview = await describe(asked);
    if (JSON.stringify(asked) === JSON.stringify(chosen())) options.show(asked, overview);
  };
  const [first, ...others] = await rulesInForce(scene, files, rulesets);
  const rules = rulesChooser(files.map((name) => ({ name })), rulesets, first, { onchange: look });
  const also = new AlsoChooser(files, rulesets, others, look);
  await look();
  const [now, nowLabel] = checkbox("Even in the middle of an action");
  moveDialog(scene, {
    title: "Go on under other rules",
    kind: "rules",
    verb: "Go on",
    fields: [make("p.muted", "A file is taken as it was last saved. The past stays as it was."), field("Rules", rules), also.element, options.element, nowLabel],
    read: () => ({ ...chosen(), options: options.read(), now: now.checked }),
  });
}
