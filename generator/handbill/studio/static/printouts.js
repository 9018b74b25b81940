// What a campaign prints, in one edition and binding: its real pages, how to print them, and the downloads.

import { call, download, json, onlyTheNewest, patiently, Refused } from "./api.js";
import { command } from "./command.js";
import { button, el, fill, named, segments } from "./dom.js";
import { form, said, withValue } from "./form.js";
import { keep, recall } from "./kept.js";
import { decoded, leaf } from "./pictures.js";
import { EDITIONS, lookCloser } from "./stage.js";

const TYPING = 350;
const MOST_PICTURES = 48;
const ASKING = 500; // milliseconds between questions about progress
const BINDINGS = { loose: "Loose sheets", changed: "Changed pages", booklet: "Booklet", shop: "Print shop" };

/** `what` gives the rest of the request. `note` may put notes beside the view's own fields, and returns the others. */
export function printouts(
  declared,
  leaving,
  { name, bindings, edition = "players", what = () => ({}), note = (notes) => notes },
) {
  const newest = onlyTheNewest(leaving);
  const chosen = recall(`printouts-${name}`, { for: edition, binding: bindings[0], values: {} });
  const request = () => ({
    ...what(),
    for: chosen.for,
    binding: chosen.binding,
    values: chosen.values[chosen.binding] ?? {},
  });

  function choose(changes, typing) {
    keep(`printouts-${name}`, Object.assign(chosen, changes));
    refresh(typing ? TYPING : 0);
  }
  const forms = Object.fromEntries(
    bindings.map((binding) => {
      const fields = form(declared.bindings[binding], (key, value, typing) =>
        choose(
          { values: { ...chosen.values, [binding]: withValue(chosen.values[binding] ?? {}, key, value) } },
          typing,
        ),
      );
      fields.show(chosen.values[binding] ?? {});
      return [binding, fields];
    }),
  );
  const editions = segments("Edition", EDITIONS, (value) => choose({ for: value }));
  const kinds = segments("Binding", Object.fromEntries(bindings.map((one) => [one, BINDINGS[one]])), (binding) =>
    choose({ binding }),
  );
  const [downloads, trouble, advice, pages] = [
    el("div.chips"),
    el("div.trouble", { role: "alert" }),
    el("div.advice"),
    el("ol.pages"),
  ];
  const [progress, line, own] = [
    el("progress", { "aria-label": "Pages made" }),
    command(declared.shell),
    el("div.fields"),
  ];
  const more = el("details", {}, el("summary", {}, el("h2", {}, "Printing choices")), own);
  const bar = el("div.bar", {}, el("div.chips", {}, editions.element, bindings.length > 1 && kinds.element), downloads);
  const element = el(
    "section.stage.printouts",
    { "aria-label": "Preview" },
    bar,
    progress,
    trouble,
    more,
    advice,
    pages,
    line.element,
  );

  const tell = (notes, kind) => fill(trouble, said(note(forms[chosen.binding].note(notes, kind), kind), kind));

  function picture(asked, { file, page, size }, signal) {
    const frame = leaf("pack/page", { ...asked, file, page }, signal);
    frame.style.setProperty("--shape", size[0] / size[1]);
    const closer = patiently(async () => {
      const image = await decoded(await (await call("pack/page", { ...asked, file, page, closer: true })).blob());
      lookCloser(`Page ${page + 1}`, image.src, `Page ${page + 1} of ${file}`);
    });
    return el(
      size[0] > size[1] ? "li.broad" : "li",
      {},
      named(`Look closer at page ${page + 1}`, button(".card", closer, frame)),
      el("span.help", {}, String(page + 1)),
    );
  }

  function show(found, asked, signal) {
    tell(found.warnings, "warning");
    fill(
      downloads,
      found.files.map(({ name: file }) =>
        button(
          ".main",
          patiently(() => download("pack/download", { ...asked, file })),
          `Download ${file}`,
        ),
      ),
    );
    fill(
      advice,
      found.advice.map((words, at) => el(at ? "p.help" : "p", {}, words.trim())),
    );
    const all = found.files.flatMap(({ name: file, pages: sizes }) =>
      sizes.map((size, page) => ({ file, page, size })),
    );
    const rest = all.length > MOST_PICTURES && el("li.aside", {}, `and ${all.length - MOST_PICTURES} more`);
    fill(
      pages,
      all.slice(0, MOST_PICTURES).map((one) => picture(asked, one, signal)),
      rest,
    );
    line.show(found.command);
  }

  async function showProgress(signal) {
    const [, done, count] = (await json("pack/progress", undefined, signal).catch(() => null)) ?? [];
    if (count) Object.assign(progress, { max: count + 1, value: done + 1 });
    else if (progress.position > 0.9) progress.removeAttribute("value");
  }

  function refresh(pause) {
    editions.show(chosen.for);
    kinds.show(chosen.binding);
    if (own.dataset.binding !== chosen.binding) fill(own, forms[(own.dataset.binding = chosen.binding)].elements());
    more.hidden = !own.firstChild || bindings.length < 2;
    more.open ||= chosen.binding === "shop";
    element.ariaBusy = "true";
    progress.removeAttribute("value");
    for (const one of downloads.children) one.disabled = true;
    newest(async (signal) => {
      const [asked, asking] = [structuredClone(request()), setInterval(() => showProgress(signal), ASKING)];
      try {
        const found = await json("pack/look", asked, signal);
        if (signal.aborted) return;
        show(found, asked, signal);
        element.classList.remove("stale");
      } catch (error) {
        if (signal.aborted || !(error instanceof Refused)) throw error;
        tell(error.mistakes, "mistake");
        if (!trouble.firstChild)
          fill(trouble, said([{ text: "Something needs mending first. See the note beside it." }], "mistake"));
        element.classList.add("stale");
      } finally {
        clearInterval(asking);
      }
      element.ariaBusy = "false";
    }, pause);
  }
  return { element, refresh, choose };
}
