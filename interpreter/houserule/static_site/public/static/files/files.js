// The Files page of a static site: download what the browser keeps, open files from the computer, and delete some.

import settings from "../../engine/settings.js";
import { pageLink } from "../shared/addresses.js";
import { call, recall, remember } from "../shared/client.js";
import { fill, make, openDialog, plural, problemView, toast } from "../shared/dom.js";
import { linkTo, listFiles } from "../shared/drafts.js";
import { store } from "../site/store.js";

const LARGEST_FILE = 50e6;
const MOST_FILES = 500;
// As the service has it: no hidden part, and nothing that a file system refuses.
const BAD_NAME = /(^|\/)\.|[\x00-\x1f\x7f\\:*?"<>|]|[^/]{200}/;

const list = make("div");
const trouble = make(".stack");
const storage = make("p.small.muted");

const sizeText = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 1 })} MB`);
const reporting = (work) => (...given) => work(...given).catch((failure) => trouble.append(problemView(failure.problem ?? failure)));

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives the label that was clicked, or nothing if the dialog was closed. The last is the usual one. */
function choose(title, words, labels) {
  return new Promise((resolve) => {
    const button = (label) => make(label === labels.at(-1) ? "button.primary" : "button", { onclick: () => dialog.close(label) }, label);
    const dialog = openDialog(title, make("p", words), make(".row.push", labels.map(button)));
    dialog.addEventListener("close", () => resolve(dialog.returnValue));
  });
}

/** Changes one file, unless another tab has changed it since it was `seen`. */
async function change(name, bytes, seen) {
  for (;;) {
    const { revision, files } = await store.list();
    if (files.get(name)?.stamp !== seen?.stamp) throw new Error(`\`${name}\` was changed in another tab, so it was left as it is.`);
    if (await store.commit(revision, new Map([[name, bytes]]))) return;
  }
}

async function takeIn(file) {
  // Of a folder's path, the folder's own name is left out, so that its files stand as they did for the command line.
  let name = (file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name).normalize();
  if (file.size > LARGEST_FILE) throw new Error(`\`${name}\` is larger than ${sizeText(LARGEST_FILE)}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { files } = await store.list();
  const clash = [...files.keys()].find((each) => each.startsWith(`${name}/`) || name.startsWith(`${each}/`));
  if (clash) throw new Error(`\`${name}\` cannot stand beside \`${clash}\`. Rename one of them.`);
  if (files.has(name)) {
    const choice = await choose(`There is already a ${name}`, "The one in this browser may be newer.", ["Skip", "Replace it", "Keep both"]);
    if (choice === "Keep both") {
      const numbered = (number) => name.replace(/(\.ya?ml)?\.\w+$/, `-${number}$&`);
      let number = 2;
      while (files.has(numbered(number))) number++;
      name = numbered(number);
    } else if (choice !== "Replace it") return;
  }
  await change(name, bytes, files.get(name));
  toast(`Opened ${name}`);
}

async function takeInAll(chosen) {
  fill(trouble);
  const fits = (file) => !BAD_NAME.test(file.webkitRelativePath || file.name) && settings.suffixes.some((end) => file.name.toLowerCase().endsWith(end));
  const [good, others] = [chosen.filter(fits), chosen.filter((file) => !fits(file))];
  if (good.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files. Choose a smaller folder.`);
  if (others.length > 0) {
    const names = others.slice(0, 5).map((file) => file.name).join(", ") + (others.length > 5 ? ", …" : "");
    const words = `Left out ${plural(others.length, "file")}: ${names}. A name has to be plain, and end in ${settings.suffixes.join(" ")}`;
    trouble.append(make("p.notice.warning", { role: "alert" }, words));
  }
  for (const file of good) await reporting(takeIn)(file);
  await show();
}

async function remove(file) {
  const words = file.isPublished ? "Your changes will be gone, and the site's own file will be back." : "It will be gone, unless you have downloaded it.";
  if ((await choose(`Delete ${file.name}?`, words, ["Delete", "Keep it"])) !== "Delete") return;
  await change(file.name, null, file);
  if (!file.isPublished && recall("open") === file.name) remember("open", null);
  await show();
}

async function openBundle(name) {
  const { fragment } = await call("POST", "/api/workbench/shared/open", { bundle: new TextDecoder().decode(await store.read(name)) });
  location.assign(pageLink("workbench") + fragment);
}

function row(file, ruleFiles) {
  const { name, size, stamp, isOwn, isPublished } = file;
  const draft = recall(`draft ${name}`);
  const href = ruleFiles.includes(name) ? linkTo(name) : name.endsWith(".scene") && pageLink("table", { file: name });
  const button = (label, work) => make("button", { "aria-label": `${label} ${name}`, onclick: reporting(work) }, label);
  return make(
    "li.row",
    href ? make("a", { href }, name) : make("span", name),
    isPublished && make("span.badge", isOwn ? "changed by you" : "comes with the site"),
    draft && make("span.badge.warning", stamp ? "has unsaved changes" : "unsaved"),
    stamp && make("span.small.muted", sizeText(size), isOwn && `, ${new Date(stamp).toLocaleString()}`),
    make(
      ".row.push",
      name.toLowerCase().endsWith(".houserule") && button("Open", () => openBundle(name)),
      button("Download", async () => download(name, stamp ? await store.read(name) : draft.text)),
      isOwn && button("Delete", () => remove(file)),
    ),
  );
}

async function showStorage() {
  const { usage, quota } = (await navigator.storage?.estimate?.().catch(() => null)) ?? {};
  const lasts = await navigator.storage?.persisted();
  fill(
    storage,
    quota > 0 && `The site takes ${sizeText(usage)} of the ${sizeText(quota)} that this browser allows it. `,
    lasts
      ? "The browser has promised to keep your files until you clear its data."
      : "The browser may clear your files when its disk is short or the site goes unused, so download what matters.",
  );
}

/** The files are shown at once, and can be downloaded even if Python does not start. Only it knows which are rules. */
async function show() {
  const draw = async (ruleFiles) => {
    const { files } = await store.list();
    for (const name of ruleFiles) if (!files.has(name)) files.set(name, { name });
    const rows = [...files.values()].sort((one, other) => one.name.localeCompare(other.name)).map((file) => row(file, ruleFiles));
    fill(list, rows.length > 0 ? make("ul", rows) : make("p.muted", "None yet."));
  };
  await Promise.all([draw(known), showStorage()]);
  const found = (await listFiles()).map((file) => file.name);
  if (String(found) !== String(known)) await draw((known = found));
}

function picker(label, attributes) {
  const onchange = reporting(async () => {
    const chosen = [...input.files];
    input.value = "";
    await takeInAll(chosen);
  });
  const input = make("input", { type: "file", hidden: true, onchange, ...attributes });
  return [make("button", { onclick: () => input.click() }, label), input];
}

let known = [];
fill(
  document.querySelector("main"),
  make(
    ".files-page.stack",
    make(".row", make("h1", "Your files"), make(".row.push", picker("Open files", { multiple: true }), picker("Open a folder", { webkitdirectory: true }))),
    make("p", "Rules, casts and campaigns stay in this browser. Download them to keep a copy, to move them to another browser, or to use them with the command line. You can drop files here."),
    trouble,
    make("section.card", list),
    storage,
  ),
);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  reporting(takeInAll)([...event.dataTransfer.files]);
});
document.addEventListener("visibilitychange", () => document.hidden || reporting(show)());
reporting(show)();
