// The cast: a card for each character, their sheets, and what the Storyteller can do to them.

import { field, fill, make, openDialog, problemView, select, valueText } from "../shared/dom.js";
import { call } from "../shared/client.js";
import { bothValuesText, timeLeftText } from "../shared/effects.js";
import { conditionAdder, conditionViews } from "./conditions.js";
import { trackView } from "./displays.js";
import { control, declarationOf, moveDialog } from "./forms.js";
import { avatar, button, checkbox, reconcile, spoken, typedValue } from "./pieces.js";
import { tacticChooser } from "./tactics.js";

const SIGNS = [["=", "Set it to"], ["+=", "Add"], ["-=", "Take away"]];

export function drawCast(parent, scene, shown = scene.people) {
  const { view, people } = scene;
  const cards = shown.map((who) => {
    const tracks = view.displays.flatMap((display) => (display.tracks ?? []).filter((each) => each.who === who).map((each) => [display, each]));
    const data = [who, people, view.viewer, view.finished, view.cast[who], view.conditions[who], view.modified[who], view.condition_traits, view.hidden.includes(who), tracks.map(([, each]) => each)];
    return [data, () => cardOf(scene, who, tracks)];
  });
  reconcile(parent, cards);
}

function cardOf(scene, who, tracks) {
  const { cast, hidden, notable, conditions, modified } = scene.view;
  const sheet = cast[who];
  const others = notable[who].filter((name) => !Object.hasOwn(modified[who], name) && !conditions[who].some((each) => each.name === name));
  const changed = Object.entries(modified[who]);
  const [states, figures] = [true, false].map((isState) => others.filter((name) => (typeof sheet[name] === "boolean") === isState));
  const hasSheet = scene.isStoryteller || scene.viewer === who || !hidden.includes(who);
  const chooser = tacticChooser(scene, who);
  const brief = figures.filter((name) => (typeof sheet[name] === "string" || sheet[name]?.name) && !(chooser && name === scene.rules.tactic_trait));
  return make(
    "article.card.character",
    { "aria-label": who },
    make(
      ".row",
      avatar(who, scene.people),
      make("h3", who),
      hidden.includes(who) && make("span.badge", "hidden"),
      hasSheet && button(".quiet.push", "Sheet", () => sheetDialog(scene, who), { "aria-label": `Sheet of ${who}` }),
      conditionAdder(scene, who),
    ),
    [brief, states, changed, conditions[who]].some((each) => each.length > 0) &&
      make(
        ".row.brief",
        conditionViews(scene, who),
        states.map((name) => make("span.badge.warning", `${sheet[name] ? "" : "not "}${spoken(name)}`)),
        changed.map(([name, each]) => make("span", { title: each.how }, make("span.muted", spoken(name)), " ", bothValuesText(each))),
        brief.map((name) => make("span", make("span.muted", spoken(name)), " ", spoken(valueText(sheet[name])))),
      ),
    tracks.length > 0 && make(".tracks", tracks.map(([display, track]) => trackView(display, track))),
    chooser,
  );
}

/** `who` is "" for the scene's own traits. */
export function sheetDialog(scene, who) {
  const leaveFor = (open) => () => {
    dialog.close();
    open();
  };
  const { filter, list } = traitList(scene, who, leaveFor);
  const rulings = who && scene.isStoryteller ? rulingsOn(scene, who) : [];
  const dialog = openDialog(
    who || "The scene",
    filter,
    scene.isStoryteller && make("p.muted.small", "Click a trait to change it. Finding one shows its parts too."),
    list,
    make(".row", rulings.map((each) => button("", each.verb, leaveFor(() => moveDialog(scene, each)))), button(".push", "Close", () => dialog.close())),
  );
  dialog.classList.add("wide");
}

/** A sheet's traits, and the box that filters them. `leaveFor` wraps what a Storyteller's click opens. */
export function traitList(scene, who, leaveFor) {
  const sheet = who ? scene.view.cast[who] : scene.view.scene;
  const declarations = new Map((who ? scene.rules.traits : (scene.rules.scene?.traits ?? [])).map((each) => [each.name, each]));
  const notable = scene.view.notable[who];
  const rows = Object.entries(sheet).flatMap(([name, value]) => {
    const declared = declarations.get(name) ?? declarationOf(name, value);
    const row = { name, value, declared, isNotable: notable.includes(name) || Object.hasOwn(scene.view.modified[who] ?? {}, name) };
    const fields = value?.constructor === Object ? Object.entries(value).filter(([key]) => key !== "name") : [];
    const parts = fields.map(([key, part]) => ({ name: `${name}.${key}`, value: part, declared: { ...declarationOf(key, part), is: declared.is }, isPart: "name" in value }));
    return fields.length > 0 && !("name" in value) ? parts : [row, ...parts];
  });
  const rowView = ({ name, value, declared, isNotable }) => {
    const changed = new Map(Object.entries(scene.view.modified[who] ?? {})).get(name);
    const time = timeLeftText(scene.view.conditions[who].find((each) => each.name === name) ?? {});
    const text = [changed ? bothValuesText(changed) : valueText(value) || "–", time].filter(Boolean).join(", ");
    const cells = [make("span", spoken(name)), make("span.value", { title: changed?.how ?? null }, text)];
    const selector = `.trait${isNotable ? ".notable" : ""}`;
    if (!scene.isStoryteller || declared.is) return make(`${selector}${declared.is ? ".derived" : ""}`, { title: declared.about || null }, cells);
    return button(selector, cells, leaveFor(() => traitDialog(scene, who, name, value, declared)), { title: declared.about || null });
  };
  const list = make(".traits");
  const filter = make("input", { type: "search", placeholder: "Find a trait", "aria-label": "Find a trait", oninput: () => draw() });
  const draw = () => {
    const words = spoken(filter.value.trim().toLowerCase());
    const shown = rows.filter((row) => (words ? spoken(row.name.toLowerCase()).includes(words) : !row.isPart));
    fill(list, shown.sort((one, other) => Number(!one.isNotable) - Number(!other.isNotable)).map(rowView));
  };
  draw();
  return { filter, list, draw };
}

function rulingsOn(scene, who) {
  const read = () => ({ who: [who] });
  return [
    scene.view.hidden.includes(who)
      ? { title: `Show the sheet of ${who} again`, kind: "reveal", verb: "Reveal", read }
      : { title: `Hide the sheet of ${who} from the players`, kind: "hide", verb: "Hide", read },
    { title: `Take ${who} out of the scene`, kind: "remove", verb: "Remove", read },
    { title: `Give every default answer for ${who}`, kind: "always", verb: "Take defaults", read: () => ({ auto: [who] }) },
    { title: `Drop the standing answers of ${who}`, kind: "always", verb: "Ask again", read: () => ({ forget: [who] }) },
  ];
}

function traitDialog(scene, who, name, value, declared) {
  const typed = control(scene, declared, { value, label: "Value" });
  const sign = select(SIGNS);
  const canAdd = declared.type === "a number" || declared.type.startsWith("a list");
  moveDialog(scene, {
    title: `${who || "The scene"}: ${spoken(name)}`,
    kind: "set",
    verb: "Change",
    fields: [declared.about && make("p.muted", declared.about), make(".fields", canAdd && field("How", sign), typed.element)],
    read: () => ({ values: { [`${who || "scene"}.${name}${sign.value}`]: typed.read() } }),
  });
  typed.input.focus();
  typed.input.select?.();
}

export async function addDialog(scene) {
  const trouble = make("div");
  const source = select([["", "Typed in here"]], "", { onchange: () => drawSource() });
  const name = make("input", { autocomplete: "off", required: true, placeholder: "A name, or a crowd: Guard x3" });
  const traits = make("textarea", { rows: 4, placeholder: "One on each line, as\ntrait: value" });
  const typed = make("fieldset.stack", field("Name", name), field("Traits", traits));
  const drawSource = () => (typed.hidden = typed.disabled = source.value !== "");
  const [hidden, hiddenLabel] = checkbox("Keep the sheet hidden");
  const sheet = () => {
    const pairs = traits.value.split("\n").filter((line) => line.trim()).map((line) => line.match(/^([^:=]*)[:=]?(.*)$/));
    return Object.fromEntries(pairs.map(([, trait, text]) => [trait.trim(), typedValue(text, text.trim().startsWith("["))]));
  };
  moveDialog(scene, {
    title: "Bring someone in",
    kind: "add",
    verb: "Add",
    fields: [field("From", source), trouble, typed, hiddenLabel],
    read: () => ({ cast: source.value || { [name.value.trim()]: sheet() }, hidden: hidden.checked }),
  });
  name.focus();
  try {
    const { casts } = await call("GET", "/api/workbench/files");
    source.append(...casts.map((file) => make("option", { value: file }, file)));
  } catch (problem) {
    fill(trouble, problemView(problem));
  }
}
