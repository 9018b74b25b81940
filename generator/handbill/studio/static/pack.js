// The pack: what is in it, the campaign's own settings, the next session, and its pages.

import { patiently, Refused } from "./api.js";
import { campaign, onChange } from "./campaign.js";
import { button, dialog, dropped, el, fill, picker, pictogram, section, toast } from "./dom.js";
import { folded, form, said } from "./form.js";
import { keepPaper } from "./kept.js";
import { printouts } from "./printouts.js";
import { rowList } from "./rows.js";
import { startWriting } from "./writing.js";

const OF_PLAY = ["title", "party", "session", "date", "coinage", "paper"];

function nextSession(done) {
  const days = el("input", { type: "text", inputMode: "numeric", value: "7" });
  const trouble = el("div", { role: "alert" });
  const number = Number(campaign.head.session) + 1;
  const begin = patiently(async () => {
    try {
      await campaign.change(`session ${number}`, { do: "next_session", days: days.value });
      box.close();
      done();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(trouble, said(error.mistakes, "mistake"));
    }
  });
  const box = dialog(
    ".asking",
    `Session ${number}`,
    el(
      "p",
      {},
      "The evening’s rolls are made afresh, and the world stays as it is. You then get just the pages that have changed.",
    ),
    campaign.head.date && el("label.field.number", {}, `Days since ${campaign.head.date}`, days),
    trouble,
    button(".main", begin, "Begin it"),
  );
}

function art(use, label) {
  const choose = picker((files) => campaign.drop(label.toLowerCase(), use, files[0]));
  const clear = button(
    ".quiet",
    patiently(() => campaign.change(label.toLowerCase(), { do: "clear", as: use })),
    "Remove",
  );
  const name = campaign.art[use];
  return el(
    "div.art",
    { role: "group", "aria-label": label },
    el("span.label", {}, label),
    choose.input,
    button(".small", choose.open, name ?? "Choose a file"),
    name && clear,
  );
}

export function packView(declared, leaving) {
  const rows = rowList(declared);
  const refused = new Map(); // notes on fields whose words could not be kept
  const head = form(declared.head, (key, value, typing) => {
    const { label, control } = declared.head.find((field) => field.key === key);
    if (key === "paper") keepPaper();
    campaign.soon(
      key,
      async () => {
        try {
          await campaign.change(label.toLowerCase(), {
            do: "head",
            values: { [key]: value ?? (control === "tick" ? false : null) },
          });
          refused.delete(key);
        } catch (error) {
          if (!(error instanceof Refused)) throw error;
          refused.set(
            key,
            error.mistakes.map(({ text }) => ({ field: key, text })),
          );
        }
        note(campaign.mistakes, "mistake");
      },
      typing ? undefined : 0,
    );
  });
  function note(notes, kind) {
    const left = head.note(rows.note(notes, kind), kind);
    if (refused.size) head.note([...refused.values()].flat(), "mistake");
    return left;
  }
  const pages = printouts(declared, leaving, { name: "pack", bindings: ["loose", "changed", "booklet", "shop"], note });

  async function take(files) {
    for (const file of files) {
      await campaign
        .drop(`adding ${file.name}`, "entry", file)
        .catch((error) => (error instanceof Refused ? toast(error.message) : Promise.reject(error)));
    }
  }
  function adding() {
    const choose = picker(take, true);
    return el(
      "div.chips",
      {},
      el("a.button", { href: "/sheets" }, "Add a sheet"),
      button("", patiently(startWriting), "Write"),
      choose.input,
      button("", choose.open, "Add a file"),
    );
  }

  const next = button(".main", () => nextSession(() => pages.choose({ binding: "changed" })), "Next session");
  const [hook, arts] = [el("p.hook"), el("div.fields")];
  const empty = el(
    "div.empty",
    {},
    pictogram("pack"),
    el("h2", {}, "Nothing in it yet"),
    el(
      "p",
      {},
      "Add sheets, or your own writing. You then get one PDF for the players and one for yourself, or a booklet to fold.",
    ),
    adding(),
  );
  const hint = el("p.help", {}, "Or drop Markdown, Word or PDF files here. Only you get them, unless you say.");
  const settings = el(
    "div.settings",
    {},
    section(
      "",
      "The campaign",
      el(
        "div.fields",
        {},
        head.elements(({ key }) => OF_PLAY.includes(key)),
      ),
    ),
    folded(
      "Cover and theme",
      head.elements(({ key }) => !OF_PLAY.includes(key)),
      arts,
    ),
  );
  const bench = el(
    "div.bench",
    {},
    section(".listing", "In the pack", rows.element, adding(), hint),
    pages.element,
    settings,
  );
  const element = el("div.pack", {}, el("header.title", {}, el("h1", {}, "Your Pack"), hook, next), empty, bench);
  dropped(element, take);

  function show(elsewhere) {
    if (elsewhere) refused.clear();
    const typedIn = (key) => refused.has(key) || (!elsewhere && document.activeElement.closest(`[data-key="${key}"]`));
    head.show(
      campaign.head,
      declared.head.map(({ key }) => key).filter((key) => !typedIn(key)),
    );
    rows.show();
    note(campaign.mistakes, "mistake");
    fill(
      arts,
      Object.entries(declared.art).map(([use, label]) => art(use, label)),
    );
    hook.textContent = [`Session ${campaign.head.session}`, campaign.head.date].filter(Boolean).join(" · ");
    empty.hidden = !(bench.hidden = next.hidden = !campaign.rows.length);
    if (!bench.hidden) pages.refresh();
  }
  onChange(leaving, show);
  return { element, title: "Your pack", arrive: () => show(true) };
}
