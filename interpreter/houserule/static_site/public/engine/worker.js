// A worker with one Python in it. It runs a job for the pool, or helps another worker with a simulation.

import { isNode, startPython, writeFile } from "./python.js";
import { isSnapshotWanted, keepSnapshot, readSnapshot } from "./snapshots.js";

// One to play, and one to go on with while the job's own worker is too busy to send more.
const TASKS_FOR_A_HELPER = 2;

const pool = isNode ? (await import("node:worker_threads")).parentPort : self;
const canPause = "Suspending" in WebAssembly;
/** The folder's files as the pool last sent them, by name. */
const sent = new Map();
let python, service, executor, host, helping;

/** What a job's Python can call. static_site/browser/executor.py describes it. */
class Host {
  helpers = [];
  cancelled = false;
  #results = [];
  #played = new Set();
  #hasAsked = false;

  report = (progress) => pool.postMessage({ kind: "progress", progress, workers: 1 + this.#played.size });
  isCancelled = () => this.cancelled;
  hasRoom = () => this.helpers.some((helper) => helper.tasks < TASKS_FOR_A_HELPER);
  results = () => this.#results.splice(0);
  pause = () => new Promise((resolve) => setTimeout(resolve));

  wantHelp() {
    if (!this.#hasAsked) pool.postMessage({ kind: "wantsHelp" });
    this.#hasAsked = true;
  }

  send(number, task) {
    const helper = this.helpers.reduce((one, other) => (other.tasks < one.tasks ? other : one));
    helper.tasks++;
    helper.port.postMessage([number, task.toJs()]);
  }

  add(port) {
    const helper = { port, tasks: 0 };
    port.onmessage = ({ data }) => {
      helper.tasks--;
      this.#results.push(data);
      if (data[1].length > 0) this.#played.add(helper);
    };
    this.helpers.push(helper);
  }
}

function updateFolder({ changed, removed }) {
  for (const name of removed) {
    const path = `${service.FOLDER}/${name}`;
    if (python.FS.analyzePath(path).exists) python.FS.unlink(path);
    sent.delete(name);
    removeEmptyFolders(path);
  }
  for (const { name, bytes, stamp } of changed) {
    writeFile(python.FS, `${service.FOLDER}/${name}`, bytes);
    // Pages tell that a file has changed by its time, so that is the same in every worker.
    python.FS.utime(`${service.FOLDER}/${name}`, stamp, stamp);
    sent.set(name, bytes);
  }
}

function removeEmptyFolders(path) {
  const folder = path.slice(0, path.lastIndexOf("/"));
  if (folder === service.FOLDER || !python.FS.analyzePath(folder).exists || entriesOf(folder).length > 0) return;
  python.FS.rmdir(folder);
  removeEmptyFolders(folder);
}

const entriesOf = (folder) => python.FS.readdir(folder).filter((name) => name !== "." && name !== "..");

function* filesIn(folder) {
  for (const path of entriesOf(folder).map((name) => `${folder}/${name}`)) {
    if (python.FS.isDir(python.FS.stat(path).mode)) yield* filesIn(path);
    else yield [path.slice(service.FOLDER.length + 1), python.FS.readFile(path)];
  }
}

function isSame(one, other) {
  if (one.length !== other?.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/** By name, the bytes of each file that the job has changed, or null if it has removed it. */
function writtenFiles() {
  const now = new Map(filesIn(service.FOLDER));
  const removed = [...sent.keys()].filter((name) => !now.has(name)).map((name) => [name, null]);
  return new Map([...[...now].filter(([name, bytes]) => !isSame(bytes, sent.get(name))), ...removed]);
}

const memoryBytes = () => python._module.HEAP8.length;

const HANDLERS = {
  async start({ usesSnapshots }) {
    const snapshot = usesSnapshots ? await readSnapshot() : undefined;
    const forSnapshot = Boolean(usesSnapshots && !snapshot && (await isSnapshotWanted()));
    if (snapshot || forSnapshot) pool.postMessage({ kind: "hasSnapshot", isRestoring: !forSnapshot });
    python = await startPython({ snapshot, forSnapshot });
    service = python.pyimport("houserule.static_site.browser.worker");
    if (!snapshot) service.prepare();
    executor = python.pyimport("houserule.static_site.browser.executor");
    python.FS.mkdirTree(service.FOLDER);
    pool.postMessage({ kind: "done", canSnapshot: forSnapshot });
  },

  /** Only before the first job, so that nothing of a visitor's is in it. */
  async snapshot() {
    service.warm_up();
    await keepSnapshot(python.makeMemorySnapshot());
    pool.postMessage({ kind: "done" });
  },

  async job({ request, workers, writes, files }) {
    updateFolder(files);
    host = new Host();
    // Only a Python that can pause can hear from its helpers.
    const isShared = canPause && workers > 1;
    const job = JSON.stringify({ ...request, workers: isShared ? workers : 1 });
    const reply = isShared ? await service.run.callPromising(job, host) : service.run(job, host);
    for (const { port } of host.helpers) port.close();
    host = null;
    pool.postMessage({ kind: "done", reply, written: writes ? writtenFiles() : new Map(), memory: memoryBytes() });
  },

  cancel() {
    if (host) host.cancelled = true;
  },

  helper({ port }) {
    host?.add(port);
  },

  help({ port }) {
    helping = port;
    port.onmessage = guarded(({ data: [number, task] }) => {
      if (helping !== port) return;
      const result = executor.help_with(task);
      port.postMessage([number, result.toJs()]);
      result.destroy();
    });
  },

  release() {
    helping.close();
    helping = null;
    pool.postMessage({ kind: "done", memory: memoryBytes() });
  },
};

/** Python answers for its own errors, so whatever comes here has left it unfit for more. */
function guarded(handle) {
  return async (event) => {
    try {
      await handle(event);
    } catch (failure) {
      pool.postMessage({ kind: "failed", reason: String(failure?.message ?? failure).slice(-300) });
    }
  };
}

pool.addEventListener("message", guarded(({ data }) => HANDLERS[data.kind](data)));
pool.postMessage({ kind: "listening" });
