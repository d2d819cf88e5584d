// The address says which screen to show: ?file=NAME, ?base=RULESET, ?new or #share=. With none, the file open last.

import { pageLink } from "../shared/addresses.js";
import { Bench } from "./bench.js";
import { Draft, linkTo } from "../shared/drafts.js";
import { fill, make, problemView } from "../shared/dom.js";
import { call, isStaticSite, recall } from "../shared/client.js";
import { loadAce } from "./editor/editor.js";
import { SharedDraft, isSharedLink } from "./sharing/shared_draft.js";
import { showGames, showStages } from "./start.js";

const main = document.querySelector("main");
let isStartScreen;

async function show() {
  const asked = new URLSearchParams(location.search);
  isStartScreen = false;
  // On a static site, the first answer waits for Python to start.
  if (isSharedLink() || asked.has("file")) loadAce();
  if (isSharedLink()) {
    const shared = await SharedDraft.open();
    return new Bench(shared, shared.casts).show(main);
  }
  if ((isStartScreen = asked.has("base"))) return showStages(main, asked.get("base"));
  const name = asked.get("file") ?? (asked.has("new") ? null : recall("open"));
  const draft = name && (await Draft.open(name));
  if (!draft && asked.has("file")) throw new Error(`There is no file \`${name}\` in the folder.`);
  if ((isStartScreen = !draft)) return showGames(main);
  history.replaceState(null, "", linkTo(name));
  const { casts } = await call("GET", "/api/workbench/files");
  return new Bench(draft, casts).show(main);
}

function showOrSayWhyNot() {
  fill(main, make(".start", make("progress", { "aria-label": "Loading" })));
  const back = make("a", { href: pageLink("workbench", "new") }, "← All files and games");
  return show().catch((problem) => fill(main, make(".start", problemView(problem), back)));
}

// On a static site a new page has to start Python again, so the start screens lead on within this one.
window.navigation?.addEventListener("navigate", (event) => {
  const { pathname, search, hash } = new URL(event.destination.url);
  const leadsOn = event.navigationType === "push" && pathname === new URL(".", location).pathname && search && !hash;
  if (isStaticSite && isStartScreen && leadsOn && event.canIntercept) event.intercept({ handler: showOrSayWhyNot });
});
// Going back from there loads no new page, and nor does a link that differs only in its fragment.
addEventListener("popstate", () => location.reload());
showOrSayWhyNot();
