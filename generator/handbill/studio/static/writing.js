// An entry of the GM's own: prose to write beside its pages, or the choices for a Word file or a PDF.

import { go } from "./address.js";
import { Refused } from "./api.js";
import { campaign, onChange } from "./campaign.js";
import { button, dropped, el, fill, picker, section, toast } from "./dom.js";
import { entry } from "./entry.js";
import { fromText, textOf } from "./files.js";
import { form, withValue } from "./form.js";
import { printouts } from "./printouts.js";
import { addressFor } from "./rows.js";

const FIRST_WORDS =
  "# A New Page\n\nWrite here. The players get this if you set it to “Both” in the pack.\n\n::: secret\nOnly you will ever get this.\n:::\n";
const RETRYING = 2500; // milliseconds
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
  let was = file.content; // what the box's words grew from, which lacks whatever has been merged into the file since
  async function keep() {
    let sent;
    const edit = () => ({ do: "write", entry: key, file: at, was, words: (sent = area.value) });
    try {
      await campaign.change(`writing in ${campaign.row(key).title}`, edit);
      was = fromText(file.name, sent).content;
    } catch (error) {
      if (error.status !== 0) throw error;
      toast(error.message);
      campaign.soon(file.name, keep, RETRYING);
    }
  }
  const changed = () => campaign.soon(file.name, keep);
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
  async function illustrate(picture) {
    const { file: kept } = await campaign.drop(`adding ${picture.name}`, "picture", picture);
    const folders = file.name.split(/[\\/]/).slice(0, -1).join("/");
    const address = kept.startsWith(`${folders}/`)
      ? kept.slice(folders.length + 1)
      : folders.replace(/[^/]+\/?/g, "../") + kept;
    area.setRangeText(`\n![](<${address}>)\n`, area.selectionStart, area.selectionEnd, "end");
    changed();
  }
  const pictures = picker(([picture]) => illustrate(picture));
  const tools = el("div.chips", {}, marks, pictures.input, button(".small", pictures.open, "Picture"));
  return { element: el("div", {}, tools, area, el("p.help", {}, `Kept in ${file.name}`)), area, words, illustrate };
}

/** It stays by the same words, whether the change was before it or after. */
function carryCaret({ value, selectionStart }, area) {
  const shift = area.value.startsWith(value.slice(0, selectionStart)) ? 0 : area.value.length - value.length;
  area.selectionStart = area.selectionEnd = Math.max(0, selectionStart + shift);
  area.focus();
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
      const old = editors[0]?.area === document.activeElement && editors[0].area;
      fill(
        desk,
        (editors = fresh).map(({ element }) => element),
      );
      if (old) carryCaret(old, editors[0].area);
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
    if (/\.(png|jpe?g|webp)$/i.test(file.name) && editors[0]?.area) return editors[0].illustrate(file);
    await campaign.drop(`adding ${file.name}`, "entry", file);
    await arrive();
  });
  onChange(leaving, (elsewhere) => (elsewhere ? arrive() : pages.refresh()));
  return { element, title: row.title, arrive };
}
