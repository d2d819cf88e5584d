// A character's conditions with the time left, and the Storyteller's ways to add or end one.

import { field, fill, make, select, toast, valueText } from "../shared/dom.js";
import { conditionText } from "../shared/effects.js";
import { control, moveDialog } from "./forms.js";
import { button, spoken, typedText, typedValue } from "./pieces.js";

const declared = (scene, name) => scene.rules.traits.find((each) => each.name === name);
const mayRule = (scene) => scene.isStoryteller && !scene.view.finished;

export function conditionViews(scene, who) {
  return scene.view.conditions[who].map((condition) => {
    const { name } = condition;
    const ender = mayRule(scene) && button(".quiet", "×", () => end(scene, who, name), { "aria-label": `End ${spoken(name)}` });
    return make("span.badge.warning.condition", { title: declared(scene, name).about || null }, make("span", spoken(conditionText(condition))), ender);
  });
}

export function conditionAdder(scene, who) {
  const attributes = { "aria-label": `Add a condition to ${who}`, title: "Add a condition" };
  return mayRule(scene) && scene.view.condition_traits.length > 0 && button(".quiet", "+", () => addDialog(scene, who), attributes);
}

/** One click. Only if the move is turned down does a dialog open, to say why. */
async function end(scene, who, name) {
  const { default: usual, type } = declared(scene, name);
  const read = () => ({ values: { [`${who}.${name}`]: typedValue(typedText(usual), type.startsWith("a list")) } });
  try {
    const made = await scene.move("set", read());
    made?.warnings.forEach(toast);
    if (made) scene.onSettled("set");
  } catch (problem) {
    moveDialog(scene, { title: `${who}: end ${spoken(name)}`, kind: "set", verb: "End it", read, problem });
  }
}

function addDialog(scene, who) {
  const names = [...scene.view.condition_traits].sort();
  const chooser = select(names.map((name) => [name, spoken(name)]), names[0], { onchange: () => draw() });
  const rest = make(".stack");
  let read;
  const draw = () => {
    const trait = declared(scene, chooser.value);
    const held = scene.view.conditions[who].find((each) => each.name === trait.name)?.value;
    const value = held ?? (trait.type === "a number" ? trait.default + 1 : undefined);
    const typed = trait.type !== "yes or no" && control(scene, { ...trait, required: true }, { value, label: "Value" });
    read = typed ? typed.read : () => valueText(true);
    fill(rest, trait.about && make("p.muted", trait.about), typed && typed.element);
  };
  draw();
  moveDialog(scene, {
    title: `${who}: add a condition`,
    kind: "set",
    verb: "Add",
    fields: [field("Condition", chooser), rest],
    read: () => ({ values: { [`${who}.${chooser.value}`]: read() } }),
  });
}
