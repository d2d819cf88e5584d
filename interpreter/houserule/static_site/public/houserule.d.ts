// A later release may add fields to a result, and more kinds to a `kind`.

/** A value of the rules. `none` is null. */
export type Value = number | string | boolean | null | Value[] | { [name: string]: Value };
/** By name. A name may be an input, a question, or `WHO.TRAIT`. */
export type Values = Record<string, Value>;
/** Real faces: a list for each roll, one flat list, or a text such as "10 7 3". */
export type Dice = string | readonly Value[];
/** The name of one of the `files`, or sheets by name. */
export type Cast = string | Record<string, Values>;

export interface Finding {
  code: string;
  severity: "error" | "warning";
  message: string;
  hint: string;
  notes: string[];
  file: string;
  /** From 1, and 0 where it has no place in a file. */
  line: number;
  column: number;
}

/**
 * What a call rejects with, if the rules or the request are at fault. Its `message` is what the command line would
 * print. An aborted call rejects with its signal's reason, and an argument that is not of its type may give a TypeError.
 */
export class HouseruleError extends Error {
  private constructor();
  readonly kind: "invalid" | "forbidden" | "not-found" | "conflict" | "too-large" | "unprocessable" | "unavailable" | "internal";
  /** That of the first finding. */
  readonly code: string;
  readonly findings: Finding[];
}

export interface LoadSettings {
  options?: Values;
  cast?: Cast;
  /** More house rules to apply on top. */
  also?: string[];
  /** All that can be opened besides the shipped rulesets, by file name. */
  files?: Record<string, string | Uint8Array>;
}

/** Loads a shipped ruleset, or a rule file or a bundle among the `files`, by name, or the text of a rule file. The first call starts Python. */
export function load(rules: string | { text: string; name?: string }, settings?: LoadSettings): Promise<Rules>;
/** Opens a scene of a campaign file; by default, the one that was begun last. */
export function openScene(campaign: Uint8Array, name?: string): Promise<Scene>;
/** Ends the workers and frees their memory. Calls that are under way fail, and a later call starts anew. */
export function close(): void;

/** One line of the working. */
export interface Step {
  kind: string;
  depth: number;
  label: string;
  text: string;
  how: string;
  name: string;
  value: Value;
}

/** A question that nobody answered, and the default that was taken. */
export interface Assumed {
  who: string;
  question: string;
  answer: Value;
}

export interface Run {
  result: Values;
  cast: Record<string, Values>;
  scene: Values;
  working: Step[];
  seed: number | null;
  dice: Value[][];
  answers: Values[];
  assumed: Assumed[];
}

export interface OddsSettings {
  /** Expressions to give the odds of; every result if left out. */
  of?: string | string[];
  /** Count only the outcomes where this holds. */
  given?: string;
  signal?: AbortSignal;
  /** `workers` is how many have played runs so far. */
  onProgress?: (progress: { done: number; total: number; workers: number }) => void;
}

interface Outcomes<Chance> {
  /** By expression. */
  odds: Record<string, ({ value: Value; probability: number } & Chance)[]>;
  /** The chances that the action is refused, that it never ends, and that were cut off as too small to follow. */
  refused: number;
  endless: number;
  unresolved: number;
  assumed: Assumed[];
}

/** `exact` is a fraction, such as "31/80". */
export type Odds = Outcomes<{ exact: string }>;
/** `interval` is the 95% interval. */
export type Estimate = Outcomes<{ interval: [number, number] }> & { runs: number; counted: number; seed: number };

export interface SceneSettings {
  name?: string;
  seed?: number;
  inputs?: Values;
  /** Who takes part; by default, the whole cast. */
  who?: string[];
  /** Start no turn structure. */
  free?: boolean;
  /** Have rolls wait for faces: everyone's, or those of the characters named. */
  real_dice?: boolean | string[];
  hidden?: string[];
  /** What an earlier scene's `save` gave, to go on with its sheets. */
  campaign?: Uint8Array;
}

export interface Rules {
  readonly warnings: Finding[];
  describe(name?: string): Promise<Record<string, unknown>>;
  run(action: string, inputs?: Values, settings?: { seed?: number; dice?: Dice; answers?: Values[] }): Promise<Run>;
  odds(action: string, inputs?: Values, settings?: OddsSettings): Promise<Odds>;
  simulate(action: string, inputs?: Values, settings?: OddsSettings & { runs?: number; seed?: number }): Promise<Estimate>;
  handout(settings?: { format?: "markdown" | "html"; changes?: boolean; page?: boolean }): Promise<string>;
  scene(settings?: SceneSettings): Promise<Scene>;
}

/** An answer or a roll that is owed. */
export interface Waiting {
  id: string;
  who: string;
  name: string;
  action: string;
  /** It is empty, as is all below, for a viewer who is not the one asked. */
  kind: "choice" | "several" | "number" | "text" | "go" | "roll" | "";
  prompt: string;
  /** For a roll, the faces. */
  choices: Value[];
  default: Value;
  /** How many may be chosen, for `several`. */
  most: number;
  /** How many are rolled, for `roll`. */
  dice: number;
}

export interface View {
  name: string;
  move: number;
  finished: boolean;
  waiting: Waiting[];
  cast: Record<string, Values>;
  scene: Values;
  actions: string[];
}

export interface Move {
  number: number;
  kind: string;
  by: string;
  text: string;
  working: Step[];
  undone: boolean;
  /** It had been made already, under the same `key`. */
  repeated: boolean;
  warnings: string[];
}

/** The scene after a move, as whoever made it may see it. */
export type Moved = View & { made: Move };

export interface MoveSettings {
  because?: string;
  /** A move with the key of an earlier one is not made again. */
  key?: string;
}

export interface PlayerSettings extends MoveSettings {
  /** A character; by default, the Storyteller. */
  by?: string;
}

/** A `viewer` is a character, "storyteller" or "public". It is the Storyteller by default, but for `posts`. */
export interface Scene {
  readonly name: string;
  view(viewer?: string): Promise<View>;
  log(viewer?: string, settings?: { after?: number; last?: number }): Promise<Move[]>;
  posts(viewer?: string, settings?: { after?: number; style?: "markdown" | "bbcode" | "discord"; brief?: boolean }): Promise<string[]>;
  do(action: string, inputs?: Values, settings?: PlayerSettings & { dice?: Dice; secretly?: boolean }): Promise<Moved>;
  /** With no `answers`, takes the default. `question` is the `id` of what is waited for. */
  answer(answers?: Values | string, settings?: PlayerSettings & { question?: string; dice?: Dice }): Promise<Moved>;
  /** A whole turn in words, such as "strike Thug 1". The Storyteller says `who` declares it. */
  declare(line: string, settings?: PlayerSettings & { who?: string }): Promise<Moved>;
  roll(dice?: Dice, settings?: PlayerSettings & { question?: string }): Promise<Moved>;
  set(values: Values, settings?: MoveSettings): Promise<Moved>;
  add(cast: Cast, settings?: MoveSettings & { hidden?: boolean }): Promise<Moved>;
  undo(settings?: MoveSettings & { move?: number; cascade?: boolean }): Promise<Moved>;
  redo(settings?: MoveSettings): Promise<Moved>;
  end(settings?: MoveSettings): Promise<Moved>;
  /** The campaign file, which `houserule scene` reads too. */
  save(): Uint8Array;
}

export {};
