// The log, newest move first: the working, whose lines the Storyteller can change.

import { field, make, plural, select } from "../shared/dom.js";
import { control, declarationOf, moveDialog } from "./forms.js";
import { button, reconcile } from "./pieces.js";
import { postDialog } from "./posts.js";
import { isStanding } from "./scene.js";

const HEADLINES = ["say", "refused", "override"];
const CHANGEABLE = ["action", "call", "set", "roll", "refused"];
const FACE_CHANGES = [["=", "Show these faces"], ["+=", "Throw this many more"], ["-=", "Leave out this many"]];
const MOST_HEADLINES = 30;
// A whole round can be one move, and its working would bury the moves before it.
const MOST_LINES_UNFOLDED = 100;

const hasArithmetic = (move) => move.working.some((step) => ["set", "roll", "call", "refused"].includes(step.kind));

export const saidIn = (move) => move.working.filter((step) => step.kind === "say").map((step) => step.text);

export function drawLog(parent, scene) {
  const moves = [...scene.moves].reverse();
  const standing = moves.filter((move) => !move.undone && hasArithmetic(move));
  const latest = standing.find((move) => move.working.some((step) => step.kind === "roll")) ?? standing[0];
  reconcile(parent, moves.map((move) => [[move, scene.viewer], () => moveView(scene, move)]));
  moves.forEach((move, index) => {
    const details = parent.children[index].querySelector("details:not(.chosen)");
    if (details) details.open = move === latest && move.working.length <= MOST_LINES_UNFOLDED;
  });
}

/** A player is not told what another said. Only of a plain answer is the first line of the working the move itself. */
function untoldTitle({ kind, working: [first] }) {
  if (kind === "start") return "The scene begins";
  return (kind === "answer" && first?.kind === "answer" && first.text) || (kind === "do" && first?.kind === "action" && first.text) || "";
}

function moveView(scene, move) {
  const mayChange = scene.isStoryteller && isStanding(move);
  const title = move.text || untoldTitle(move);
  const isNotice = ["undo", "redo"].includes(move.kind) && move.text;
  const headlines = isNotice ? [] : move.working.filter((step) => HEADLINES.includes(step.kind));
  const shown = headlines.slice(-MOST_HEADLINES).map((step) => make(`p.headline.${step.kind}`, step.text));
  return make(
    `li.move${move.undone ? ".undone" : ""}`,
    { "aria-label": `Move ${move.number}` },
    make(
      ".head",
      make("span.number", { title: `${new Date(move.at).toLocaleString()}${move.by && `, by ${move.by}`}` }, move.number),
      make("span.title", title, move.undone && make("span.badge", "undone")),
      mayChange && move.kind !== "start" && button(".quiet", "Undo", () => undoDialog(scene, move), { "aria-label": `Undo move ${move.number}` }),
      scene.hasPosts && !move.undone && button(".quiet", "Post", () => postDialog(scene, move.number, move.number), { "aria-label": `Post move ${move.number}` }),
    ),
    move.because && make("p.because", move.because),
    headlines.length > MOST_HEADLINES && make("p.muted.small", "…"),
    shown,
    (hasArithmetic(move) || (mayChange && move.working.some((step) => step.kind === "action"))) && workingOf(scene, move, mayChange),
  );
}

function workingOf(scene, move, mayChange) {
  const summary = make("summary", { onclick: () => details.classList.add("chosen") }, `Working, ${plural(move.working.length, "line")}`);
  const details = make("details", summary);
  // A move can have thousands of lines, so they are built when they are first shown.
  const build = () => {
    const least = move.working.reduce((depth, step) => (step.depth > 0 ? Math.min(depth, step.depth) : depth), Infinity);
    details.append(make(".working", move.working.map((step, index) => lineView(scene, move, index, mayChange, Math.max(0, step.depth - least)))));
  };
  details.addEventListener("toggle", build, { once: true });
  return details;
}

function lineView(scene, move, index, mayChange, indent) {
  const step = move.working[index];
  const cells = [step.label && make("span.label", step.label), make("span", make("span.text", step.text), step.how && make("span.how", step.how))];
  const selector = `.step.${step.kind}`;
  const isOpen = mayChange && CHANGEABLE.includes(step.kind) && (["roll", "refused"].includes(step.kind) || step.name);
  const line = isOpen ? button(selector, cells, () => changeDialog(scene, move, index), { title: "Change this" }) : make(selector, cells);
  line.style.setProperty("--indent", Math.min(indent, 6));
  return line;
}

function changeDialog(scene, move, index) {
  const step = move.working[index];
  const quoted = make("p.notice", [step.label, step.text, step.how].filter(Boolean).join(" · "));
  const shared = { kind: "change", verb: "Play it again" };
  const note = make("p.muted.small", `Move ${move.number} is played again, with the same dice as far as they go.`);
  if (step.kind === "refused") {
    return moveDialog(scene, { ...shared, title: "Overrule this refusal", fields: [quoted, note], read: () => ({ move: move.number, overrule: true }) });
  }
  const [fields, values] = step.kind === "roll" ? facesChange(step) : step.kind === "set" ? valueChange(scene, step) : callChange(scene, step);
  const read = () => ({ move: move.number, at: index + 1, values: values() });
  return moveDialog(scene, { ...shared, title: `Change line ${index + 1} of move ${move.number}`, fields: [quoted, fields, note], read });
}

function facesChange(step) {
  const input = make("input", { value: [step.value].flat().join(" "), required: true, autocomplete: "off", autofocus: true });
  const sign = select(FACE_CHANGES, "=", { onchange: () => (input.value = sign.value === "=" ? input.defaultValue : "1") });
  return [make(".fields", field("How", sign), field("Dice", input)), () => ({ [`dice${sign.value}`]: input.value })];
}

function valueChange(scene, step) {
  const typed = control(scene, declarationOf(step.name, step.value), { value: step.value });
  return [typed.element, () => ({ [step.name]: typed.read() })];
}

/** Only what is filled in changes. */
function callChange(scene, step) {
  const { inputs = [], results = [] } = scene.action(step.name) ?? {};
  const controlsFor = (all) => all.filter((each) => !each.is).map((each) => [each.name, control(scene, { ...each, required: false, default: "as it was" })]);
  const given = controlsFor(inputs);
  const outcome = controlsFor(step.kind === "call" ? results.filter(({ name }) => !inputs.some((each) => each.name === name)) : []);
  const group = (title, controls) => controls.length > 0 && make("fieldset", make("legend", title), make(".fields", controls.map(([, each]) => each.element)));
  const values = () => Object.fromEntries([...given, ...outcome].map(([name, each]) => [name, each.read()]));
  return [[group("What goes in", given), group("What comes out", outcome)], values];
}

export function undoDialog(scene, move, problem) {
  const title = `Undo move ${move.number}: ${move.text}`;
  moveDialog(scene, { title, kind: "undo", verb: "Undo", read: () => ({ move: move.number }), problem });
}
