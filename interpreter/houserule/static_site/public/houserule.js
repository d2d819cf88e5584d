// The interpreter as an ES module, for a browser or for Node. houserule.d.ts has its types.

import { MemoryStore } from "./engine/memory_store.js";
import { Pool } from "./engine/pool.js";

const CAMPAIGN = "campaign.scene";
const OWN_FILE = "rules.yaml";

let pool = null;

export class HouseruleError extends Error {
  name = "HouseruleError";

  constructor({ kind, message, findings }) {
    super(message);
    Object.assign(this, { kind, findings, code: findings[0].code });
  }
}

async function call(store, operation, { signal, onProgress, ...fields }) {
  const request = { operation, fields: JSON.parse(JSON.stringify(fields)) };
  const { result, problem } = await (pool ??= new Pool()).run(store, request, { signal, onProgress });
  if (problem) throw new HouseruleError(problem);
  return result;
}

function asBytes(files) {
  return Object.entries(files).map(([name, content]) => {
    if (name.split("/").some((part) => ["", ".", ".."].includes(part)))
      throw new TypeError(`"${name}" cannot name a file. Use a relative name, such as "bases/mine.yaml".`);
    if (typeof content === "string") return [name, new TextEncoder().encode(content)];
    if (content instanceof Uint8Array) return [name, new Uint8Array(content)];
    throw new TypeError(`The file "${name}" has to be a string or a Uint8Array.`);
  });
}

export async function load(rules, { files = {}, ...settings } = {}) {
  if (typeof (rules?.text ?? rules) !== "string") throw new TypeError("The rules have to be a name, or {text}.");
  const source = typeof rules === "string" ? { rules } : { rules: rules.name ?? OWN_FILE, text: rules.text };
  const contents = asBytes(files);
  const store = new MemoryStore(contents);
  const { findings } = await call(store, "check", { ...settings, ...source });
  if (findings.some(({ severity }) => severity === "error")) await call(store, "describe", { ...settings, ...source });
  return new Rules(store, contents, { ...settings, ...source }, findings);
}

export async function openScene(campaign, name) {
  const store = new MemoryStore(asBytes({ [CAMPAIGN]: campaign }));
  return new Scene(store, (await call(store, "view_scene", { file: CAMPAIGN, scene: name })).name);
}

export function close() {
  pool?.close();
  pool = null;
}

class Rules {
  #ask;
  #begin;

  constructor(store, contents, source, warnings) {
    this.warnings = warnings;
    this.#ask = (operation, fields) => call(store, operation, { ...fields, ...source });
    this.#begin = async ({ campaign, ...settings }) => {
      const own = new MemoryStore([...contents, ...asBytes(campaign ? { [CAMPAIGN]: campaign } : {})]);
      return new Scene(own, (await call(own, "new_scene", { ...settings, ...source, file: CAMPAIGN })).name);
    };
  }

  describe = (name) => this.#ask("describe", { name });
  run = (action, inputs, settings) => this.#ask("run", { ...settings, action, inputs });
  odds = (action, inputs, settings) => this.#ask("odds", { ...settings, action, inputs });
  simulate = (action, inputs, settings) => this.#ask("simulate", { ...settings, action, inputs });
  handout = async (settings) => (await this.#ask("handout", settings)).text;
  scene = (settings = {}) => this.#begin(settings);
}

class Scene {
  #store;

  constructor(store, name) {
    this.#store = store;
    this.name = name;
  }

  #ask(operation, fields) {
    return call(this.#store, operation, { ...fields, file: CAMPAIGN, scene: this.name });
  }

  view = (viewer) => this.#ask("view_scene", { viewer });
  log = async (viewer, settings) => (await this.#ask("scene_log", { ...settings, viewer })).moves;
  posts = async (viewer, settings) => (await this.#ask("scene_posts", { ...settings, viewer })).posts;
  do = (action, inputs, settings) => this.#ask("take_action", { ...settings, action, inputs });
  answer = (answers, settings) => this.#ask("answer_question", { ...settings, answers });
  declare = (line, settings) => this.#ask("declare_turn", { ...settings, line });
  roll = (dice, settings) => this.#ask("give_roll", { ...settings, dice });
  set = (values, settings) => this.#ask("set_values", { ...settings, values });
  add = (cast, settings) => this.#ask("add_characters", { ...settings, cast });
  undo = (settings) => this.#ask("undo_move", settings);
  redo = (settings) => this.#ask("redo_move", settings);
  end = (settings) => this.#ask("end_scene", settings);
  save = () => this.#store.read(CAMPAIGN).slice();
}
