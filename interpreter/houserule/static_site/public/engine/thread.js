// The pool's end of one worker.

import { Failure } from "./problems.js";
import { isNode } from "./python.js";

const ADDRESS = new URL("worker.js", import.meta.url);
// Milliseconds. A start from a snapshot takes about one second.
const LONGEST_RESTORING = 30_000;

export class Thread {
  /** The stamp of each file that the worker has. One that it has changed itself is there as null. */
  stamps = new Map();
  isAlive = true;
  /** Whether it has started from a snapshot, or so that it can make one. */
  hasSnapshot = false;
  #worker;
  #waiting = null;
  #onSnapshotLost;

  /** `onSnapshotLost` is called if it fails while it `hasSnapshot`. */
  constructor(usesSnapshots, onSnapshotLost) {
    this.#onSnapshotLost = onSnapshotLost;
    this.ready = this.#start(usesSnapshots);
  }

  // The import is not at the top of the module, since Safari fails if two scripts import one that awaits there.
  async #start(usesSnapshots) {
    const NodeWorker = isNode && (await import("node:worker_threads")).Worker;
    if (!this.isAlive) throw lost("it was ended");
    const receive = (message) => {
      if (message.kind === "listening") this.tell({ kind: "start", usesSnapshots });
      else if (message.kind === "failed") this.#lose(message.reason);
      else if (message.kind === "done") this.#waiting?.resolve(message);
      else this.#waiting?.listen?.(message);
    };
    if (isNode) {
      this.#worker = new NodeWorker(ADDRESS, { execArgv: [] });
      this.#worker.on("message", receive).on("error", (failure) => this.#lose(failure.message));
      this.#worker.on("exit", () => this.#lose("it ended"));
    } else {
      this.#worker = new Worker(ADDRESS, { type: "module" });
      this.#worker.onmessage = ({ data }) => receive(data);
      this.#worker.onerror = (event) => this.#lose(event.message ?? "its script could not be fetched");
    }
    let timer;
    const noteSnapshot = ({ isRestoring }) => {
      this.hasSnapshot = true;
      if (isRestoring) timer = setTimeout(() => this.#lose("it did not start"), LONGEST_RESTORING);
    };
    return this.finished(noteSnapshot).finally(() => clearTimeout(timer));
  }

  tell(message, transfer = []) {
    this.#worker.postMessage(message, transfer);
  }

  /** The message that ends what the worker is doing. `listen` gets those before it. */
  async finished(listen) {
    if (!this.isAlive) throw lost("it was idle");
    // Under Node, only a worker that is being waited for keeps the program going.
    this.#worker.ref?.();
    try {
      return await new Promise((resolve, reject) => (this.#waiting = { resolve, reject, listen }));
    } finally {
      this.#waiting = null;
      this.#worker.unref?.();
    }
  }

  /** It is the one way to stop an endless rule. Whoever waits for the worker gets `failure`. */
  end(failure = lost("it was ended")) {
    this.isAlive = false;
    this.#worker?.terminate();
    this.#waiting?.reject(failure);
  }

  #lose(reason) {
    if (!this.isAlive) return;
    if (this.hasSnapshot) this.#onSnapshotLost();
    this.end(lost(reason));
  }
}

function lost(reason) {
  const hint = "Try again. If this is a first visit, see that you are online and that the browser is up to date.";
  return new Failure("unavailable", "worker-lost", `the interpreter has stopped: ${reason}`, hint);
}
