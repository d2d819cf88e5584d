// The dialog that takes a scene on under other rules.

import { call } from "../shared/client.js";
import { field, make } from "../shared/dom.js";
import { moveDialog } from "./forms.js";
import { rulesChooser } from "./lobby.js";
import { AlsoChooser, OptionsForm } from "./options.js";
import { checkbox } from "./pieces.js";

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
