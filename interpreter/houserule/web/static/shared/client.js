// Calls to the JSON routes, and what the browser remembers between them.

const address = new URL(location);
const linkToken = address.searchParams.get("token");
if (linkToken) {
  localStorage.setItem("token", linkToken);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/** A static site has no server. It names a module that answers the same routes in the browser. */
export const isStaticSite = "transport" in document.body.dataset;
const transport = isStaticSite && import(new URL(document.body.dataset.transport, location));

export class Problem extends Error {
  constructor({ status, message, findings }) {
    super(message);
    Object.assign(this, { status, findings, code: findings[0]?.code });
  }
}

function ownProblem(status, code, message, hint) {
  return new Problem({ status, message, findings: [{ code, message, hint, severity: "error" }] });
}

/**
 * `call("POST", "/api/run", body)` gives the answer, or throws a Problem.
 * Aborting `signal` ends the job, and throws an AbortError. `onProgress` gets {done, total}, and from an encounter `so_far`.
 */
export async function call(method, path, body, settings = {}) {
  if (!transport) return callServer(method, path, body, settings);
  const { result, problem } = await (await transport).call(method, path, body, settings);
  if (problem) throw new Problem(problem);
  return result;
}

async function callServer(method, path, body, { signal, onProgress, token = localStorage.getItem("token") }) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  if (onProgress) headers.accept = "application/x-ndjson";
  try {
    const response = await fetch(path, { method, headers, signal, body: body && JSON.stringify(body) });
    if (response.status === 401) {
      const hint = "Open the link that `houserule serve` printed last. Unsaved text is kept.";
      throw ownProblem(401, "wrong-token", "the server was started again", hint);
    }
    if (!response.ok) throw new Problem(await response.json());
    if (response.headers.get("content-type") !== "application/x-ndjson") return await response.json();
    return await readLines(response, onProgress);
  } catch (failure) {
    if (failure instanceof Problem || failure.name === "AbortError") throw failure;
    const hint = "Start `houserule serve` again, and open its new link. Unsaved text is kept.";
    throw ownProblem(0, "no-server", "the server does not answer", hint);
  }
}

async function readLines(response, onProgress) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The answer was cut short.");
    const lines = (unread + value).split("\n");
    unread = lines.pop();
    for (const line of lines.map((each) => JSON.parse(each))) {
      if (line.problem) throw new Problem(line.problem);
      if (!line.progress) return line.result;
      onProgress(line.progress);
    }
  }
}

const prefix = `${isStaticSite ? new URL(".", location).pathname : document.body.dataset.folder}\n`;

/** What was remembered under this name for the served folder, or null. */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(prefix + name));
  } catch {
    // A browser that blocks cookies throws.
    return null;
  }
}

/** null forgets. Gives false if the browser has no room for it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(prefix + name);
    else localStorage.setItem(prefix + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function rememberedNames() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}
