// The Table's Scene, as a player's link reaches it. The server says which scene it is, and whose.

import { call, Problem } from "../shared/client.js";
import { PUBLIC, Scene } from "../table/scene.js";

const MOVES_AT_A_TIME = 20;
// A move can hold a whole round, and each change sends them all again. These tell what has just happened.
const MOVES_WITH_NO_LOG = 6;
const MOST_MOVES = 400;
// The server answers within 20 seconds even if nothing has happened. Past that, the connection is dead.
const MILLISECONDS_OF_PATIENCE = 35_000;
const MILLISECONDS_BEFORE_RETRY = 2000;

const TROUBLES = {
  "wrong-token": ["this link does not work", "Ask the Storyteller for a new one."],
  "no-server": ["there is no connection to the Storyteller's computer", "This page catches up as soon as there is."],
};

function problemOf(code) {
  const [message, hint] = TROUBLES[code];
  return new Problem({ status: 0, message, findings: [{ code, message, hint, severity: "error" }] });
}

export class Seat extends Scene {
  #token;
  #wanted = MOVES_WITH_NO_LOG;
  #stamp = "";
  #fetches = 0;
  #refreshing = 0;
  #rulesKey = null;
  #waiting = new AbortController();

  constructor(token, onChange, onTrouble) {
    super(null, null, PUBLIC, onChange, onTrouble);
    Object.assign(this, { view: null, character: null, characters: [], asked: [], hasPosts: false });
    this.#token = token;
  }

  async #call(method, route, body, signal) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), MILLISECONDS_OF_PATIENCE);
    signal?.addEventListener("abort", () => patience.abort());
    try {
      return await call(method, `api/player/${route}`, body, { token: this.#token, signal: patience.signal });
    } catch (problem) {
      if (problem.name === "AbortError") throw problemOf("no-server");
      throw Object.hasOwn(TROUBLES, problem.code) ? problemOf(problem.code) : problem;
    } finally {
      clearTimeout(timer);
    }
  }

  #get(route, query, signal) {
    const given = Object.entries(query).filter(([, value]) => value != null);
    return this.#call("GET", `${route}?${new URLSearchParams(given)}`, undefined, signal);
  }

  /** Of the Table's other questions, a link answers only that for odds. */
  async get(route, { line }, signal) {
    if (route !== "odds") throw new Error(`A player's link has no ${route}.`);
    return this.#get(route, { character: this.character, line }, signal);
  }

  /** The move is followed by a refresh, so the request that waits would only bring the same view a second time. */
  post(route, { file, by, ...body }) {
    this.#waiting.abort();
    return this.#call("POST", route, { ...body, character: this.character });
  }

  async refresh(kind, character = this.character) {
    this.#refreshing++;
    this.#waiting.abort();
    try {
      await this.#load(kind, character, "");
    } finally {
      this.#refreshing--;
    }
  }

  /** With the stamp that was `seen`, the server answers when there is something new. Only the latest load counts. */
  async #load(kind, character, seen, signal) {
    const [number, last] = [++this.#fetches, this.#wanted];
    const found = await this.#get("view", { character, seen, last }, signal);
    if (!("view" in found)) return;
    const { view } = found;
    const rulesKey = view && JSON.stringify([found.character, found.rules, view.name, view.actions, Object.values(view.cast).map(Object.keys), Object.keys(view.scene)]);
    const rules = !view || rulesKey === this.#rulesKey ? this.rules : await this.#get("rules", { character: found.character }, signal);
    if (number !== this.#fetches) return;
    [this.#stamp, this.#rulesKey] = [found.stamp, rulesKey];
    const hasEarlier = found.moves?.length === last && last < MOST_MOVES;
    Object.assign(this, found, { rules, hasEarlier, name: view?.name, viewer: view?.viewer ?? PUBLIC });
    this.onChange(kind);
  }

  /** Called with whether the log is in sight. */
  async showLog(isShown) {
    const before = this.#wanted;
    this.#wanted = isShown ? Math.max(before, MOVES_AT_A_TIME) : MOVES_WITH_NO_LOG;
    if (!this.view || this.#wanted === before) return;
    // The request that waits has asked for the old number.
    this.#waiting.abort();
    if (isShown && this.hasEarlier) await this.refresh();
  }

  async showEarlier() {
    this.#wanted = Math.min(MOST_MOVES, this.#wanted + MOVES_AT_A_TIME);
    await this.refresh();
  }

  /** A phone that wakes may hold a connection that has died, so it asks anew. Asleep, it asks nothing. */
  async follow() {
    const wake = () => this.#waiting.abort();
    document.addEventListener("visibilitychange", wake);
    for (const event of ["online", "pageshow"]) addEventListener(event, wake);
    for (let isTroubled = false; ; ) {
      const { signal } = (this.#waiting = new AbortController());
      if (document.hidden || this.isMoving || this.#refreshing > 0) {
        await pause(document.hidden ? MILLISECONDS_BEFORE_RETRY : 50, signal);
        continue;
      }
      try {
        // After trouble it does not wait for a change, so that the notice goes as soon as it can.
        await this.#load(undefined, this.character, isTroubled ? "" : this.#stamp, signal);
        isTroubled = false;
        this.onTrouble(null);
      } catch (problem) {
        if (signal.aborted) continue;
        isTroubled = true;
        if (problem.code === "not-yours") {
          // The Storyteller has taken this character from the link.
          this.character = null;
          continue;
        }
        if (!problem.findings) reportError(problem);
        this.onTrouble(problem);
        if (problem.code === "wrong-token") return;
        await pause(MILLISECONDS_BEFORE_RETRY, signal);
      }
    }
  }
}

function pause(milliseconds, signal) {
  return new Promise((wake) => {
    setTimeout(wake, milliseconds);
    signal.addEventListener("abort", wake);
  });
}
