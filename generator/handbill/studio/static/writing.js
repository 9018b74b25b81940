// An entry of the GM's own: prose to write beside its pages, or the choices for a Word file or a PDF.

import { go } from "./address.js";
import { Refused } from "./api.js";
import { campaign, onChange } from "./campaign.js";
import { button, dropped, el, fill, picker, section } from "./dom.js";
import { entry } from "./entry.js";
import { textOf } from "./files.js";
import { form, withValue } from "./form.js";
import { printouts } from "./printouts.js";
import { addressFor } from "./rows.js";

const FIRST_WORDS =
  "# A New Page\n\nWrite here. The players get this if you set it to “Both” in the pack.\n\n::: secret\nOnly you will ever get this.\n:::\n";
const MARKS = {
  Heading: ["\n## ", "\n"],
  Bold: ["**", "**"],
  Italic: ["*", "*"],
  "Read aloud": ["\n> ", "\n"],
  Secret: ["\n::: secret\n", "\n:::\n"],
};

export async function startWriting() {
  const { entry: key } = await campaign.change("a new page", { do: "write", words: FIRST_WORDS });
  go(addressFor(campaign.row(key)));
}

function editor(key, file, at) {
  const words = textOf(file);
  if (words === null)
    return { element: el("p.aside", {}, `To change ${file.name}, use its own program, and drop it here again.`) };
  const area = el("textarea.prose", { value: words, "aria-label": file.name });
  const changed = () =>
    campaign.soon(file.name, () =>
      campaign.change(`writing in ${campaign.row(key).title}`, {
        do: "write",
        entry: key,
        file: at,
        words: area.value,
      }),
    );
  area.oninput = changed;
  const marks = Object.entries(MARKS).map(([name, [before, after]]) =>
    button(
      ".small",
      () => {
        const { selectionStart: start, selectionEnd: end } = area;
        area.setRangeText(before + (area.value.slice(start, end) || name) + after, start, end, "end");
        area.focus();
        changed();
      },
      name,
    ),
  );
  const pictures = picker(async ([picture]) => {
    const { file: kept } = await campaign.drop(`adding ${picture.name}`, "picture", picture);
    const folders = file.name.split(/[\\/]/).slice(0, -1).join("/");
    const address = kept.startsWith(`${folders}/`)
      ? kept.slice(folders.length + 1)
      : folders.replace(/[^/]+\/?/g, "../") + kept;
    area.setRangeText(`\n![](<${address}>)\n`, area.selectionStart, area.selectionEnd, "end");
    changed();
  });
  const tools = el("div.chips", {}, marks, pictures.input, button(".small", pictures.open, "Picture"));
  return { element: el("div", {}, tools, area, el("p.help", {}, `Kept in ${file.name}`)), area, words };
}

export function writingView(declared, leaving) {
  const key = new URLSearchParams(location.search).get("_entry");
  const row = campaign.row(key);
  if (!row || row.kind === "sheet") return { element: el("p.empty", {}, "That is no longer in the pack.") };
  const own = entry(key);
  let values = {};
  let editors = [];
  const fields = form(declared.own[row.kind], (name, value, typing) => {
    values = withValue(values, name, value);
    const refused = (error) =>
      error instanceof Refused ? fields.note(error.mistakes, "mistake") : Promise.reject(error);
    campaign.soon(key, () => own.keep(values).catch(refused), typing ? undefined : 0);
  });
  const what = () => ({ only: campaign.row(key)?.only ?? key });
  const pages = printouts(declared, leaving, {
    name: "writing",
    bindings: ["loose"],
    edition: "gm",
    what,
    note: fields.note,
  });
  const desk = el("div.desk");

  async function arrive() {
    if (!campaign.row(key)) return go("/pack");
    const found = await own.load();
    fields.show((values = found.values));
    const fresh = found.texts.map((file, at) => editor(key, file, at));
    // Words that have not changed stay as they are, with the caret.
    if (
      !editors.length ||
      fresh.some(({ words }, at) => words?.replaceAll("\r\n", "\n") !== editors[at]?.area?.value)
    ) {
      const caret = editors[0]?.area === document.activeElement && editors[0].area.selectionStart;
      fill(
        desk,
        (editors = fresh).map(({ element }) => element),
      );
      if (caret) (editors[0].area.focus(), editors[0].area.setSelectionRange(caret, caret));
    }
    pages.refresh();
  }
  const hook =
    row.kind === "text"
      ? "What you mark as secret is flagged in your copy, and left out of the players’."
      : "Its pages go in as they are.";
  const top = el("header.title", {}, el("h1", {}, row.title), el("p.hook", {}, hook));
  const settings = el("div.settings", {}, desk, section("", "Choices", el("div.fields", {}, fields.elements())));
  const element = el("div.pack.writing", {}, top, el("div.bench", {}, settings, pages.element));
  dropped(element, async ([file]) => {
    await campaign.drop(`adding ${file.name}`, "entry", file);
    await arrive();
  });
  onChange(leaving, (elsewhere) => (elsewhere ? arrive() : pages.refresh()));
  return { element, title: row.title, arrive };
}
