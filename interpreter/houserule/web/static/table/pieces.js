// Small parts that several panels of the Table share.

import { make, valueText } from "../shared/dom.js";

const HUES = 8;
const keys = new WeakMap();

/** A name from the rules, as words. */
export const spoken = (name) => String(name).replaceAll("_", " ");

/** Browsers have `crypto.randomUUID` only on HTTPS and on loopback, and a player's phone is on neither. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function button(selector, label, onclick, attributes = {}) {
  return make(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

export function checkbox(label, attributes = {}) {
  const input = make("input", { type: "checkbox", ...attributes });
  return [input, make("label.check", input, label)];
}

export function hueOf(who, people) {
  return people.includes(who) ? `hue${people.indexOf(who) % HUES}` : "no-hue";
}

/** "Thug 12" is T12, and "Mary Ann" is MA. */
export function initials(who) {
  const [first, ...rest] = who.trim().split(/\s+/);
  const last = rest.at(-1);
  return last ? [...first][0] + (/^\d{1,2}$/.test(last) ? last : [...last][0]) : [...first].slice(0, 2).join("");
}

export function avatar(who, people) {
  return make(`span.avatar.${hueOf(who, people)}`, { "aria-hidden": "true" }, people.includes(who) ? initials(who) : "✦");
}

/**
 * Makes `parent` hold one element for each of `items`, each a [key, build]. An element whose key is as before stays
 * where it is, so that the focus and half-typed text outlast a move from elsewhere.
 */
export function reconcile(parent, items) {
  const old = new Map([...parent.children].map((child) => [keys.get(child), child]));
  const wanted = items.map(([data, build]) => {
    const key = JSON.stringify(data);
    const element = old.get(key) ?? build();
    old.delete(key);
    keys.set(element, key);
    return element;
  });
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((element, index) => parent.children[index] === element || parent.insertBefore(element, parent.children[index] ?? null));
}

/** A value as it can be typed back in. */
export function typedText(value) {
  const isFlat = (each) => each === null || typeof each !== "object";
  if (Array.isArray(value)) return value.every(isFlat) ? value.map(valueText).join(", ") : JSON.stringify(value);
  return isFlat(value) || value.name ? valueText(value) : JSON.stringify(value);
}

export function typedValue(text, isList) {
  if (/^\s*(\{|\[\s*[{["])/.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      // The rules say what is wrong with it.
      return text;
    }
  }
  return isList ? text.replace(/^\s*\[|\]\s*$/g, "").replace(/(\d)\s+(?=-?\d)/g, "$1,").split(",").map((item) => item.trim()).filter(Boolean) : text.trim();
}
