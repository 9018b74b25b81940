// Shows the view that the address names.

import { go } from "./address.js";
import { json, Refused } from "./api.js";
import { atlasView } from "./atlas.js";
import { campaign } from "./campaign.js";
import { campaignsView } from "./campaigns.js";
import { el, fill, toast } from "./dom.js";
import { said } from "./form.js";
import { gallery } from "./gallery.js";
import { masthead } from "./masthead.js";
import { packView } from "./pack.js";
import { sheetView } from "./sheet.js";
import { worldView } from "./world.js";
import { writingView } from "./writing.js";

const VIEWS = {
  "/campaigns": campaignsView,
  "/sheets": gallery,
  "/world": worldView,
  "/pack": packView,
  "/atlas": atlasView,
  "/writing": writingView,
};
const main = document.querySelector("main");
let declared;
let shown = {};

function viewFor(path, leaving) {
  if (campaign.broken && path !== "/campaigns") {
    const why = el(
      "p",
      {},
      `The studio cannot read ${campaign.path}. Mend it in a text editor, and this page will go on.`,
    );
    return {
      element: el(
        "div.empty",
        {},
        why,
        said(
          campaign.broken.map((text) => ({ text })),
          "mistake",
        ),
      ),
    };
  }
  const sheet = declared.sheets.find(({ name }) => path === `/sheet/${name}`);
  if (sheet) return sheetView(declared, sheet, leaving);
  if (!VIEWS[path]) toast("There is no such sheet. Here are those that there are.");
  return (VIEWS[path] ?? gallery)(declared, leaving);
}

function show(event) {
  if (location.pathname === "/") history.replaceState(null, "", campaign.rows.length ? "/pack" : "/campaigns");
  const path = location.pathname;
  const mark = [path, campaign.path, Boolean(campaign.broken)].join();
  if (mark !== shown.mark) {
    shown.controller?.abort();
    const controller = new AbortController();
    shown = { mark, controller, ...viewFor(path, controller.signal) };
    fill(main, shown.element);
    document.title = shown.title ? `${shown.title} · Handbill` : "Handbill";
    for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.pathname === path ? "page" : null;
    if (event) main.focus({ preventScroll: true });
    if (event?.type === "go") scrollTo(0, 0);
  } else if (event?.type === "campaign") return;
  shown.arrive?.();
}

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  toast();
  go(link.getAttribute("href"));
});
// A file dropped beside its mark would replace the whole page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener(
  "unhandledrejection",
  ({ reason }) => reason instanceof Refused && reason.message && toast(reason.message),
);

// The token is in a cookie by now, and must not end up in a bookmark.
if (new URLSearchParams(location.search).has("token")) history.replaceState(null, "", location.pathname);
try {
  [declared] = await Promise.all([json("declared"), campaign.refresh()]);
  masthead();
  for (const type of ["popstate", "go", "campaign"]) addEventListener(type, show);
  show();
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  fill(main, el("div.empty", {}, el("p", {}, error.message)));
}
