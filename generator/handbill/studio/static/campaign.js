// The open campaign. The server holds it: each change is sent at once, and a "campaign" event tells of the result.

import { call, json, Refused } from "./api.js";
import { button, dialog, el, toast } from "./dom.js";

const QUIET = 400; // milliseconds after typing
const WATCHING = 2500;
let known = {};
let queue = Promise.resolve();
let sending = 0;
const waiting = new Map(); // typing that has not been sent, by what it is in

function take(state, elsewhere) {
  const changed = state.version !== known.version;
  known = state;
  if (changed) dispatchEvent(new CustomEvent("campaign", { detail: { elsewhere } }));
  dispatchEvent(new CustomEvent("keeping"));
}

function askWhose(conflicts) {
  return new Promise((resolve) => {
    const answer = (whose) => () => {
      resolve(whose);
      box.close();
    };
    const cells = (tag, ...words) =>
      el(
        "tr",
        {},
        words.map((one) => el(tag, {}, one)),
      );
    const box = dialog(
      ".asking",
      "Changed in Two Places",
      el("p", {}, "This was also changed in another tab, or in another program. Everything else from both is kept."),
      el(
        "table",
        {},
        cells("th", "What", "Here", "There"),
        conflicts.map(({ what, mine, theirs }) => cells("td", what, mine, theirs)),
      ),
      el("div.chips", {}, button(".main", answer("mine"), "Keep mine"), button("", answer("theirs"), "Keep the other")),
    );
    // One of the two would be lost, so there is no way out but to choose.
    box.querySelector("header button").remove();
    box.addEventListener("close", () => resolve("mine"));
    box.oncancel = (event) => event.preventDefault();
  });
}

/** One at a time, so that each is made to the version that the last one left. */
function send(request, elsewhere = false) {
  sending++;
  dispatchEvent(new CustomEvent("keeping"));
  const sent = queue.then(async () => {
    try {
      let prefer = "";
      const reply = await request({ version: known.version }).catch(async (error) => {
        if (!error.conflicts) throw error;
        prefer = await askWhose(error.conflicts);
        return request({ version: known.version, prefer });
      });
      campaign.refused = false;
      take(reply.campaign, elsewhere || prefer === "theirs" || reply.merged);
      if (reply.said.length) toast(reply.said.join(" "));
      return reply;
    } catch (error) {
      campaign.refused = true;
      throw error;
    } finally {
      sending--;
      dispatchEvent(new CustomEvent("keeping"));
    }
  });
  queue = sent.catch(() => {});
  return sent;
}

function flush() {
  for (const { work } of [...waiting.values()]) work();
}

const actions = {
  refused: false, // whether the last change could not be kept
  get busy() {
    return sending > 0 || waiting.size > 0;
  },
  row: (key) => known.rows.find((row) => row.key === key),

  /** `label` is what Undo calls it. An `edit` that is a function is asked for when its turn comes. */
  change: (label, edit) =>
    send((seen) => json("campaign/change", { ...(edit instanceof Function ? edit() : edit), ...seen, label })),
  drop: (label, use, file) =>
    send(async (seen) => {
      const query = new URLSearchParams({ ...seen, label, as: use, name: file.name });
      return (await call(`campaign/drop?${query}`, file)).json();
    }),
  undo(redo) {
    flush();
    return send((seen) => json("campaign/undo", { ...seen, redo }), true);
  },
  choose: (how, body) => send(() => json(`campaign/${how}`, body), true),

  /** Does the work after a pause in typing, or at once if the page is left. */
  soon(what, change, pause = QUIET) {
    clearTimeout(waiting.get(what)?.timer);
    const work = () => {
      clearTimeout(timer);
      waiting.delete(what);
      change();
    };
    const timer = setTimeout(work, pause);
    waiting.set(what, { timer, work });
    dispatchEvent(new CustomEvent("keeping"));
  },
  settled: () => (flush(), queue),

  async refresh() {
    const before = known.version;
    const state = await json("campaign");
    if (!this.busy && before === known.version) take(state, true);
  },
};

export const campaign = new Proxy(actions, {
  get: (own, name, proxy) => (name in own ? Reflect.get(own, name, proxy) : known[name]),
});

/** Calls back whenever it changes, with whether that was from outside the view. */
export function onChange(leaving, changed) {
  addEventListener("campaign", ({ detail }) => leaving.aborted || changed(detail.elsewhere), { signal: leaving });
}

const look = () =>
  known.version &&
  !document.hidden &&
  campaign.refresh().catch((error) => error instanceof Refused || Promise.reject(error));
setInterval(look, WATCHING);
addEventListener("focus", look);
addEventListener("focusout", flush);
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // some fields only tell of their words when they are left
  flush();
  if (campaign.busy) event.preventDefault();
});
