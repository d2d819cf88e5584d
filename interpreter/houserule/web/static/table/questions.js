// The open questions, grouped by who has to answer, and the actions that may be taken.

import { field, fill, make, plural, problemView, select, toast, valueText } from "../shared/dom.js";
import { control, moveDialog } from "./forms.js";
import { avatar, button, checkbox, reconcile, spoken, typedValue } from "./pieces.js";
import { alwaysDialog } from "./standing.js";

const MOST_FACE_BUTTONS = 20;
const INPUTS_IN_VIEW = 4;

export function drawQuestions(parent, scene) {
  const { waiting, viewer } = scene.view;
  const owing = [...new Set(waiting.map((each) => each.who))].sort((one, other) => Number(other === viewer) - Number(one === viewer));
  const group = (who) => make("section.owed", { "aria-label": `Waiting for ${who}` }, make(".row", avatar(who, scene.people), make("h3", who)), make(".stack"));
  reconcile(parent, owing.map((who) => [[who, scene.people], () => group(who)]));
  owing.forEach((who, index) => {
    const own = waiting.filter((each) => each.who === who);
    reconcile(parent.children[index].lastChild, own.map((each) => [[each, viewer], () => questionView(scene, each)]));
  });
}

function questionView(scene, asked) {
  const trouble = make("div");
  const send = async (kind, body) => {
    try {
      const made = await scene.move(kind, { question: asked.id, ...body });
      made?.warnings.forEach(toast);
      if (made) scene.onSettled(kind, asked.id);
    } catch (problem) {
      fill(trouble, problemView(problem));
    }
  };
  const prompt = asked.kind === "roll" ? `${asked.prompt.replace(/\.$/, "")} for ${spoken(asked.name)}.` : asked.prompt || spoken(asked.name);
  const why = scene.view.displays.map((each) => each.why ?? {}).find((each) => Object.hasOwn(each, asked.who))?.[asked.who];
  const head = [asked.action && make("p.context", spoken(asked.action), why && ` · ${why}`), make("p.prompt", prompt || "Something secret.", asked.left != null && make("span.badge", `${asked.left} left to spend`))];
  if (!asked.kind) return make(".question.theirs", head);
  const answer = (value) => send("answer", { answers: { [asked.name]: value } });
  const controls = asked.kind === "roll" ? rollControls(asked, (dice) => send("roll", { dice })) : ANSWERS[asked.kind](asked, answer);
  const mayOverrule = scene.isStoryteller && ["choice", "several"].includes(asked.kind);
  if (asked.kind === "choice") controls.append(button(".quiet", "Always…", () => alwaysDialog(scene, asked)));
  if (mayOverrule) controls.append(button(".quiet", "Other…", () => otherAnswerDialog(scene, asked)));
  return make(".question", { role: "group", "aria-label": prompt, "data-id": asked.id }, head, controls, trouble);
}

function submitting(act) {
  return (event) => {
    event.preventDefault();
    act();
  };
}

function typedAnswer(asked, answer) {
  const type = asked.kind === "number" ? "number" : "text";
  const input = make("input.first", { type, value: asked.default, "aria-label": spoken(asked.name), autocomplete: "off" });
  return make("form.row", { onsubmit: submitting(() => answer(input.value)) }, input, make("button.primary", "Answer"));
}

const ANSWERS = {
  number: typedAnswer,
  text: typedAnswer,
  go: (_, answer) => make(".row", button(".primary.first", "Go ahead", () => answer("yes"))),
  choice(asked, answer) {
    const choice = (value) => {
      const text = valueText(value);
      const about = Object.hasOwn(asked.about, text) ? asked.about[text] : null;
      return button(text === valueText(asked.default) ? ".primary.first" : "", spoken(text), () => answer(value), { title: about });
    };
    return make(".row.choices", { onkeydown: moveAmongButtons }, asked.choices.map(choice));
  },
  several(asked, answer) {
    const left = (asked.default ?? []).map(valueText);
    const isUsual = (text) => left.includes(text) && left.splice(left.indexOf(text), 1).length > 0;
    const boxes = asked.choices.map((value) => checkbox(spoken(valueText(value)), { checked: isUsual(valueText(value)) }));
    boxes[0]?.[0].classList.add("first");
    const picked = () => asked.choices.filter((_, index) => boxes[index][0].checked);
    return make("form.row", { onsubmit: submitting(() => answer(picked())) }, boxes.map(([, label]) => label), make("button.primary", `Pick up to ${asked.most}`));
  },
};

function moveAmongButtons(event) {
  const next = { ArrowRight: "nextElementSibling", ArrowLeft: "previousElementSibling" }[event.key];
  event.target[next]?.focus();
}

function rollControls(asked, give) {
  const count = make("span.muted.small");
  const recount = () => {
    // What a dice bot wrote is for the rules to read.
    const words = input.value.match(/[^\s,;[\]]+/g) ?? [];
    fill(count, words.every((word) => faces.includes(word)) && `${words.length} of ${asked.dice}`);
  };
  const input = make("input.first.faces", { "aria-label": "Faces", placeholder: plural(asked.dice, "face"), required: true, autocomplete: "off", oninput: recount });
  const press = (face) => {
    input.value = `${input.value.trim()} ${face}`.trim();
    recount();
  };
  const faces = [...new Set(asked.choices.map(valueText))].sort((one, other) => one - other);
  recount();
  return make(
    "form.stack",
    { onsubmit: submitting(() => give(input.value)) },
    make(".row", input, count),
    // These are for fingers. A keyboard types the faces.
    faces.length <= MOST_FACE_BUTTONS && make(".row.keypad", faces.map((face) => button("", face, () => press(face), { tabindex: -1 }))),
    make(".row", make("button.primary", "Use these"), button("", "Roll for me", () => give(null))),
  );
}

function otherAnswerDialog(scene, asked) {
  const input = make("input", { required: true, autocomplete: "off" });
  moveDialog(scene, {
    title: `${asked.who}: an answer that is not on offer`,
    kind: "answer",
    verb: "Overrule",
    fields: [field(spoken(asked.name), input)],
    read: () => ({ question: asked.id, answers: { [asked.name]: typedValue(input.value, asked.kind === "several") }, overrule: true }),
  });
}

export function drawActions(parent, scene) {
  const { actions, finished } = scene.view;
  const buttons = actions.map((name) => [[name], () => button("", spoken(name), () => actionDialog(scene, name), { title: scene.action(name)?.about || null })]);
  const other = [["other", null], () => button(".quiet", "Any other…", () => actionDialog(scene))];
  reconcile(parent, scene.isStoryteller && !finished ? [...buttons, other] : buttons);
}

/** With no `name`, it lets the Storyteller pick any pipeline or maneuver. */
function actionDialog(scene, name) {
  const { maneuvers, pipelines } = scene.rules;
  const callable = [...maneuvers, ...pipelines.filter((each) => !maneuvers.some(({ pipeline }) => pipeline === each.name))];
  const chooser = select(callable.map((each) => [each.name, spoken(each.name)]), name, { onchange: () => draw() });
  const dice = make("input", { autocomplete: "off", placeholder: "Rolled for you" });
  const [secretly, secretLabel] = checkbox("Do it secretly");
  const [inView, more, about] = [make(".fields"), make(".fields"), make("p.muted")];
  let controls = [];
  const draw = () => {
    const action = scene.action(name ?? chooser.value);
    const people = scene.people.sort((one, other) => Number(other === scene.viewer) - Number(one === scene.viewer));
    controls = (action?.inputs ?? []).map((input) => {
      const value = input.required && input.type === "a character" ? (people.shift() ?? scene.people[0]) : undefined;
      return { input, ...control(scene, input, { value }), name: input.name, required: input.required };
    });
    const isInView = (each, index) => each.required || index < INPUTS_IN_VIEW;
    fill(about, action?.about);
    fill(inView, controls.filter(isInView).map((each) => each.element));
    fill(more, controls.filter((each, index) => !isInView(each, index)).map((each) => each.element), field("Real dice", dice));
  };
  draw();
  const inputs = () => Object.fromEntries(controls.map((each) => [each.name, each.read()]));
  moveDialog(scene, {
    title: name ? spoken(name) : "Take any action",
    kind: "do",
    verb: "Do it",
    fields: [!name && field("Action", chooser), about, inView, make("details", make("summary.small", "More"), make(".stack", more, secretLabel))],
    read: () => ({ action: name ?? chooser.value, inputs: inputs(), dice: dice.value.trim() || null, secretly: secretly.checked }),
  });
}
