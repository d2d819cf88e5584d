// What only a static site has to tell: that it is starting, that it works offline, and how safe its storage is.

import { pageLink } from "../shared/addresses.js";
import { recall, remember } from "../shared/client.js";
import { fill, make } from "../shared/dom.js";
import { store } from "./store.js";

const DAY = 24 * 60 * 60 * 1000;
const REMIND_AFTER = 7 * DAY;
const NEARLY_FULL = 0.9;

const status = document.querySelector(".top .folder");
const notices = make(".site-notices");
const shown = new Map();
let isStarted = false;
let isKept = false;
let hasRegistered = false;

document.querySelector(".top").after(notices);
status.title = "Your files are kept in this browser";
showStatus();

function showStatus() {
  fill(status, !isStarted ? "Starting…" : isKept ? "Works offline" : "Runs in this browser");
}

export function showStarted() {
  isStarted = true;
  showStatus();
}

function tell(topic, words, { action, onClose } = {}) {
  if (shown.has(topic)) return;
  const close = () => {
    notice.remove();
    onClose?.();
  };
  const notice = make(".notice.warning.row.small", { role: "status" }, make("span", words), action, make("button.quiet.push", { onclick: close }, "Close"));
  shown.set(topic, notice);
  notices.append(notice);
}

const toFiles = () => make("a", { href: pageLink("files") }, "Download them");

store.addEventListener("refused", () => tell("refused", "This browser allows the site no storage, so nothing can be saved."));
store.addEventListener("full", () => tell("full", "The browser's storage is full, so your files cannot grow.", { action: toFiles() }));
store.addEventListener("stored", () => checkStorage());

/** A browser may clear a site's data when its disk is short or the site unused, unless it has agreed not to. */
async function checkStorage() {
  const { usage, quota } = (await navigator.storage?.estimate?.().catch(() => null)) ?? {};
  if (usage > quota * NEARLY_FULL) tell("full", "The browser's storage for your files is nearly full.", { action: toFiles() });
  if (await navigator.storage?.persisted()) return;
  if (shown.has("will not last") || Date.now() - (recall("storage notice") ?? 0) < REMIND_AFTER) return;
  const words = "Your files are only in this browser, which has not promised to keep them. A private window never does.";
  tell("will not last", words, { action: toFiles(), onClose: () => remember("storage notice", Date.now()) });
  // Firefox puts this question to the visitor, so it comes no more often than the notice.
  if (await navigator.storage?.persist()) shown.get("will not last")?.remove();
}

store.list().then(({ revision }) => revision > 0 && checkStorage());

/** A browser has service workers only for https and localhost. Elsewhere the site needs its host on every visit. */
export async function keepForOffline() {
  if (hasRegistered || !navigator.serviceWorker) return;
  hasRegistered = true;
  const workers = navigator.serviceWorker;
  const registration = await workers.register(new URL("../../service-worker.js", import.meta.url)).catch(() => workers.getRegistration());
  if (!registration) return;
  const offerUpdate = () => {
    if (!registration.waiting || !workers.controller) return;
    const action = make("button", { onclick: () => registration.waiting?.postMessage("take over") }, "Use it now");
    tell("update", "A newer version of this site is ready. Your files stay as they are.", { action });
  };
  const watchInstalling = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", watchInstalling);
  watchInstalling();
  offerUpdate();
  await workers.ready;
  if (!workers.controller) await new Promise((resolve) => workers.addEventListener("controllerchange", resolve, { once: true }));
  // A page must not go on with the files of two versions.
  workers.addEventListener("controllerchange", () => location.reload());
  isKept = true;
  showStatus();
}
