// Answers the server's routes from workers in the browser, for `call` in shared/client.js.

import { Pool } from "../../engine/pool.js";
import { Failure, answering } from "../../engine/problems.js";
import settings from "../../engine/settings.js";
import { keepForOffline, showStarted } from "./notices.js";
import { store } from "./store.js";

const routes = settings.routes.map((route) => {
  const pattern = route.path.replace(/\{(\w+)(:path)?\}/g, (_, name, isPath) => `(?<${name}>${isPath ? ".*" : "[^/]+"})`);
  return { ...route, pattern: new RegExp(`^${pattern}$`) };
});

// Copying the whole site would slow the first answers, so it waits for a quiet moment.
const pool = new Pool({ onReady: showStarted, onQuiet: keepForOffline, keepsSpare: true });

function requestFor(method, path, body) {
  const { pathname, searchParams } = new URL(path, location);
  const route = routes.find((each) => each.method === method && each.pattern.test(pathname));
  if (!route) throw new Failure("not-found", "no-route", `\`${method} ${pathname}\` needs \`houserule serve\``);
  const inPath = Object.entries(route.pattern.exec(pathname).groups ?? {}).map(([name, text]) => [name, decodeURIComponent(text)]);
  const query = Object.fromEntries([...searchParams.keys()].map((name) => [name, searchParams.getAll(name)]));
  return { operation: route.operation, fields: JSON.parse(JSON.stringify({ ...body, ...Object.fromEntries(inPath) })), query };
}

/** What the build has answered already, so that a first screen need not wait for Python. */
async function readyAnswer({ operation, fields, query }) {
  if (!(operation in settings.answers) || Object.keys({ ...fields, ...query }).length > 0) return null;
  const readsFolder = settings.answers[operation];
  if (readsFolder && (await store.list()).revision > 0) return null;
  const address = new URL(`../../answers/${operation}.json`, import.meta.url);
  return fetch(address).then((response) => response.json()).catch(() => null);
}

export async function call(method, path, body, { signal, onProgress }) {
  const { result, problem } = await answering(async () => {
    const request = requestFor(method, path, body);
    return (await readyAnswer(request)) ?? pool.run(store, request, { signal, onProgress });
  });
  signal?.throwIfAborted();
  if (problem?.findings[0].code === "worker-lost") showStarted();
  return { result, problem: problem && { ...problem, status: settings.statuses[problem.kind] } };
}
