// Runs the service's operations in workers, on the files of a store. What a job writes is stored before it is answered.

import { Failure, answering } from "./problems.js";
import settings from "./settings.js";
import { dropSnapshots } from "./snapshots.js";
import { Thread } from "./thread.js";

const MOST_SIMULATING = 4;
// Milliseconds. A job waits this long for a busy worker before another is started, and a cancelled one has the second
// to finish, since a worker that has run is quicker than a new one.
const PATIENCE = 400;
const GRACE = 2000;
// Less than the pause between the Table's looks at its campaign, or there would be no quiet moment there.
const QUIET_AFTER = 700;
// WebAssembly never hands memory back, so a worker that has grown this far is replaced.
const MOST_MEMORY = 400e6;
const MOST_TRIES = 20;

const closed = () => new Failure("unavailable", "worker-lost", "the interpreter has been closed");

export class Pool {
  #threads = new Set();
  /** The one that ran last has the rules cached, so it is at the end, and goes first. */
  #idle = [];
  #queue = [];
  #starting = 0;
  #long = 0;
  #writing = Promise.resolve();
  #timer;
  #isClosed = false;
  #usesSnapshots = true;

  /** `onReady` is called as each worker has started. In a quiet moment `onQuiet` is, and with `keepsSpare` a second starts. */
  constructor({ keepsSpare = false, onReady = () => {}, onQuiet = () => {} } = {}) {
    this.simulating = Math.min(globalThis.navigator?.hardwareConcurrency ?? 1, MOST_SIMULATING);
    // Long jobs always leave one for the others.
    this.size = Math.max(this.simulating, 2) + 1;
    Object.assign(this, { keepsSpare, onReady, onQuiet });
    this.#start();
  }

  /** Gives {result} or {problem}. Aborting `signal` throws its reason, and ends the job unless that writes. */
  async run(store, request, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    const answer = answering(() => {
      if (JSON.stringify(request).length > settings.requestBytes)
        throw new Failure("too-large", "limit", `the request is larger than ${settings.requestBytes.toLocaleString("en")} bytes`);
      if (!settings.operations[request.operation].writes) return this.#run(store, request, signal, onProgress).then(({ reply }) => reply);
      const written = this.#writing.then(() => this.#write(store, request));
      this.#writing = written.catch(() => {});
      return written;
    });
    if (!signal) return answer;
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason);
      signal.addEventListener("abort", abort);
      answer.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    });
  }

  close() {
    this.#isClosed = true;
    for (const waiting of this.#queue.splice(0)) waiting.reject(closed());
    for (const thread of this.#threads) thread.end(closed());
    clearTimeout(this.#timer);
  }

  /** If another tab has stored anything meanwhile, the job is run again on that. Nobody has seen its first answer. */
  async #write(store, request) {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const { reply, written, revision } = await this.#run(store, request);
      if (reply.problem || written.size === 0 || (await store.commit(revision, written))) return reply;
    }
    throw new Failure("unavailable", "busy", "another tab keeps changing the files", "Nothing was changed. Try again.");
  }

  async #run(store, request, signal, onProgress) {
    const { isLong, writes } = settings.operations[request.operation];
    const thread = await this.#acquire({ isLong, signal });
    const seconds = isLong ? settings.longSeconds : settings.seconds;
    const hint = "Ask for less at once, or simulate it with fewer runs.";
    const late = new Failure("unprocessable", "out-of-time", `this takes longer than ${seconds} seconds`, hint);
    const timers = [setTimeout(() => thread.end(late), seconds * 1000)];
    const over = new AbortController();
    try {
      const { revision, ...files } = await store.changesSince(thread.stamps);
      signal?.throwIfAborted();
      for (const name of files.removed) thread.stamps.delete(name);
      for (const { name, stamp } of files.changed) thread.stamps.set(name, stamp);
      thread.tell({ kind: "job", request, workers: isLong ? this.simulating : 1, writes, files });
      const cancel = () => {
        thread.tell({ kind: "cancel" });
        timers.push(setTimeout(() => thread.end(), GRACE));
      };
      signal?.addEventListener("abort", cancel, { signal: over.signal });
      const { reply, written, memory } = await thread.finished(({ kind, progress, workers }) => {
        if (kind === "wantsHelp") for (let count = 1; count < this.simulating; count++) this.#help(thread, over.signal);
        else if (!signal?.aborted) onProgress?.({ ...JSON.parse(progress), workers });
      });
      for (const name of written.keys()) thread.stamps.set(name, null);
      if (memory > MOST_MEMORY) thread.end();
      return { reply: JSON.parse(reply), written, revision };
    } finally {
      over.abort();
      timers.forEach(clearTimeout);
      this.#release(thread, isLong);
    }
  }

  /** Lends a worker to a simulation until that is `over`. The simulation can do without, so no failure matters. */
  async #help(simulating, over) {
    const thread = await this.#acquire({ isLong: true, isHelp: true, signal: over }).catch(() => null);
    if (!thread) return;
    let timer;
    if (!over.aborted) {
      const { port1, port2 } = new MessageChannel();
      thread.tell({ kind: "help", port: port1 }, [port1]);
      simulating.tell({ kind: "helper", port: port2 }, [port2]);
      over.addEventListener("abort", () => {
        thread.tell({ kind: "release" });
        timer = setTimeout(() => thread.end(), GRACE);
      });
      const done = await thread.finished().catch(() => null);
      if (done?.memory > MOST_MEMORY) thread.end();
    }
    clearTimeout(timer);
    this.#release(thread, true);
  }

  #acquire({ isLong, isHelp = false, signal }) {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw closed();
      const waiting = { isLong, isHelp, resolve, reject, since: Date.now() };
      signal?.addEventListener("abort", () => {
        this.#queue = this.#queue.filter((each) => each !== waiting);
        reject(signal.reason);
      });
      this.#queue.push(waiting);
      this.#dispatch();
    });
  }

  #release(thread, wasLong) {
    this.#long -= wasLong;
    this.#idle.push(thread);
    this.#dispatch();
  }

  #dispatch() {
    for (const thread of this.#threads) if (!thread.isAlive) this.#threads.delete(thread);
    this.#idle = this.#idle.filter((thread) => thread.isAlive);
    const mayGo = () => this.#queue.filter(({ isLong }) => !isLong || this.#long < this.size - 1);
    while (this.#idle.length > 0 && mayGo().length > 0) {
      const next = mayGo().find(({ isHelp }) => !isHelp) ?? mayGo()[0];
      this.#queue = this.#queue.filter((each) => each !== next);
      this.#long += next.isLong;
      next.resolve(this.#idle.pop());
    }
    clearTimeout(this.#timer);
    if (this.#isClosed || this.#starting > 0) return;
    const [oldest] = mayGo();
    if (oldest && this.#threads.size < this.size) {
      const wait = oldest.isHelp || this.#threads.size === 0 ? 0 : oldest.since + PATIENCE - Date.now();
      this.#timer = setTimeout(() => this.#start(), wait);
    } else if (!oldest && this.#idle.length === this.#threads.size) {
      this.#timer = setTimeout(() => this.#useQuiet(), QUIET_AFTER);
      this.#timer.unref?.();
    }
  }

  #useQuiet() {
    this.onQuiet();
    if (this.keepsSpare && this.#threads.size === 1) this.#start();
  }

  /** Snapshots use Pyodide's private API. If a worker fails that had to do with one, no later worker does. */
  #distrustSnapshots() {
    this.#usesSnapshots = false;
    dropSnapshots();
  }

  async #startThread() {
    const thread = new Thread(this.#usesSnapshots, () => this.#distrustSnapshots());
    this.#threads.add(thread);
    try {
      const { canSnapshot } = await thread.ready;
      this.onReady();
      if (canSnapshot && this.#queue.length === 0) {
        thread.tell({ kind: "snapshot" });
        await thread.finished();
      }
      return thread;
    } catch (failure) {
      this.#threads.delete(thread);
      if (this.#isClosed || !thread.hasSnapshot) throw failure;
      return this.#startThread();
    }
  }

  async #start() {
    this.#starting++;
    try {
      const thread = await this.#startThread();
      this.#idle.unshift(thread);
    } catch (failure) {
      // Starting is not tried again and again. What waits is turned down, unless a worker is left to take it.
      this.keepsSpare = false;
      if (this.#threads.size > 0) this.size = Math.max(this.#threads.size, 2);
      const refused = this.#queue.filter(({ isHelp }) => isHelp || this.#threads.size < 2);
      this.#queue = this.#queue.filter((each) => !refused.includes(each));
      for (const waiting of refused) waiting.reject(failure);
    }
    this.#starting--;
    this.#dispatch();
  }
}
