// Draws tracks, orders and clocks. It knows no game: all that it shows comes from the ruleset's `displays`.

import { make } from "../shared/dom.js";
import { avatar, hueOf, initials, spoken } from "./pieces.js";

const MOST_BOXES = 30;
const MOST_STEPS_DRAWN = 60;
const MOST_STEPS_NUMBERED = 30;
const SIGNS = { slash: "M5 15 15 5", cross: "M5 15 15 5M5 5l10 10", star: "M5 15 15 5M5 5l10 10M10 3v14M3 10h14" };

function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

function signView(sign) {
  const shape = SIGNS[sign] ? drawn("path", { d: SIGNS[sign] }) : sign && drawn("circle", { cx: 10, cy: 10, r: 7 });
  return drawn("svg", { viewBox: "0 0 20 20", class: `sign ${sign ?? ""}`, "aria-hidden": "true" }, shape);
}

export function trackView(display, { boxes, labels, marks, note }) {
  const total = marks.reduce((sum, mark) => sum + mark.count, 0);
  const isPool = marks.length === 1 && marks[0].sign === "dot";
  const told = marks.filter((mark) => mark.count > 0).map((mark) => `${mark.count} ${spoken(mark.name)}`).join(", ");
  const signs = marks.flatMap((mark) => Array(Math.min(mark.count, MOST_BOXES)).fill(mark.sign));
  const box = (_, index) => make("span.box", signView(signs[index]), labels.length > 0 && make("span", labels[index]));
  const picture = boxes > MOST_BOXES ? barView(marks, boxes) : make(".boxes", Array.from({ length: boxes }, box));
  const figure = isPool ? (total === boxes ? `${total}` : `${total} of ${boxes}`) : told;
  return make(
    `.track${isPool && boxes <= MOST_BOXES ? ".pool" : ""}`,
    { role: "img", "aria-label": `${spoken(display.name)}: ${told || "none"} of ${boxes}${note && `, ${note}`}`, title: display.about || null },
    make(".heading", make("span.name", spoken(display.name)), make("span.figure", figure), note && make("span.note", note)),
    boxes > 0 && picture,
  );
}

function barView(marks, boxes) {
  const parts = marks.map(({ sign, count }) => {
    const part = make(`span.${sign}`);
    part.style.width = `${(100 * count) / boxes}%`;
    return part;
  });
  return make(".bar", parts);
}

export function sharedView(display, people) {
  const body = display.order ? orderView(display, people) : display.size && clockView(display, people);
  return make(
    `section.card.stack.display.${display.kind}`,
    { "aria-label": spoken(display.name) },
    make(".row", make("h2", { title: display.about || null }, spoken(display.name)), display.note && make("span.muted.small", display.note)),
    Object.entries(display.why ?? {}).map(([who, why]) => make("p.why", make("strong", who), ` ${why}`)),
    body,
    display.whole === false && make("p.muted.small", "Those whose sheets are hidden are left out."),
    display.problem && make("p.notice.warning.small", display.problem),
  );
}

function orderView({ order }, people) {
  const place = ({ who, label, turn }) =>
    make("li", { "aria-current": turn && "true" }, avatar(who, people), make("span.who", who), label && make("span.figure", label));
  return make("ol.places", order.map(place));
}

const isUsual = (mark) => mark.who && mark.sign === "dot";
const isActing = (mark) => Boolean(mark.turn && isUsual(mark));

function clockView({ size, hand, marks }, people) {
  const entry = (mark) =>
    make(
      "li",
      { "aria-current": isActing(mark) && "true" },
      isUsual(mark) ? avatar(mark.who, people) : make(`span.avatar.event.${hueOf(mark.who, people)}`, signView(mark.sign)),
      make("span.who", mark.who, " ", make(mark.who ? "span.muted" : "span", spoken(mark.name))),
      make("span.figure", mark.at, "then" in mark && make("span.muted", ` → ${mark.then}`)),
    );
  return make(".face", dial(size, hand, marks, people), marks.length > 0 && make("ol.places", marks.map(entry)));
}

/** With marks, each step is numbered with the next time that the hand comes to it. With none, it fills up. */
function dial(size, hand, marks, people) {
  const point = (step, radius) => {
    const angle = (2 * Math.PI * (step % size)) / size;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((each) => Number(each.toFixed(2)));
  };
  const wedge = (from, to, kind) => {
    const middle = (from + to) / 2;
    const outer = `M${point(from, 98)}A98 98 0 0 1 ${point(middle, 98)}A98 98 0 0 1 ${point(to, 98)}`;
    return drawn("path", { class: `wedge ${kind}`, d: `${outer}L${point(to, 30)}A30 30 0 0 0 ${point(middle, 30)}A30 30 0 0 0 ${point(from, 30)}Z` });
  };
  const text = ([x, y], kind, words) => drawn("text", { x, y, class: kind }, String(words));
  const steps = size <= MOST_STEPS_DRAWN ? Array.from({ length: size }, (_, step) => step) : [];
  const frame = { viewBox: "-120 -120 240 240", class: "dial", role: "img", "aria-label": `The hand is at ${hand}` };
  const rim = drawn("circle", { r: 98, class: "wedge" });
  const hub = [drawn("circle", { r: 25, class: "hub" }), text([0, 0], "now", hand)];
  if (marks.length === 0 && hand >= 0 && hand <= size) {
    return drawn("svg", frame, rim, hand > 0 && wedge(0, hand, "past"), steps.map((step) => wedge(step, step + 1, "open")), hub);
  }
  const every = Math.ceil(size / MOST_STEPS_NUMBERED);
  const numbered = Array.from({ length: Math.ceil(size / every) }, (_, index) => hand + index * every);
  const piles = new Map();
  const token = (mark) => {
    const below = piles.get(mark.at) ?? 0;
    piles.set(mark.at, below + 1);
    const gap = Math.min(25, 44 / (marks.filter((each) => each.at === mark.at).length - 1));
    const face = isUsual(mark) ? text([0, 0], "initials", initials(mark.who)) : drawn("path", { d: SIGNS[mark.sign] ?? "M10 9v2", transform: "translate(-10 -10)" });
    const place = { class: `token ${hueOf(mark.who, people)}${isActing(mark) ? " acting" : ""}`, transform: `translate(${point(mark.at, 82 - below * gap)})` };
    return drawn("g", place, drawn("circle", { r: 12 }), face);
  };
  return drawn(
    "svg",
    frame,
    rim,
    steps.map((step) => wedge(hand + step - 0.5, hand + step + 0.5, step === 0 ? "present" : "")),
    numbered.map((step) => text(point(step, 109), step === hand ? "step present" : "step", step)),
    drawn("path", { class: "hand", d: `M0 0L${point(hand, 98)}` }),
    hub,
    // What is more than a lap away would stand at a step with another number.
    // Whoever acts is at the tip of the hand, and of two that overlap the sooner lies on top.
    marks.filter((mark) => mark.at >= hand && mark.at < hand + size).sort((one, other) => isActing(other) - isActing(one)).map(token).reverse(),
  );
}
