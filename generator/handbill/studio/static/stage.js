// The page itself, with its editions, its pages and its downloads.

import { patiently } from "./api.js";
import { button, dialog, el, fill, named, segments } from "./dom.js";
import { said } from "./form.js";

export const EDITIONS = { players: "Players’", gm: "GM’s", public: "Public" };

export const lookCloser = (title, src, alt) =>
  dialog(".enlarged", title, el("div", { tabIndex: 0 }, el("img", { src, alt })));

export function stage({ view, download, add, paper }) {
  let previewed;
  const editions = segments("Edition", EDITIONS, (edition) => view({ for: edition, page: "" }));
  const formats = segments("Format", { pdf: "PDF", svg: "SVG", png: "PNG" }, (format) => view({ format }));
  const turn = (by) => () =>
    view({ page: String(((previewed.page - 1 + by + previewed.pages) % previewed.pages) + 1) });
  const folio = el("span");
  const pager = el(
    "div.pager",
    { hidden: true },
    named("Page before", button("", turn(-1), "‹")),
    folio,
    named("Next page", button("", turn(1), "›")),
  );
  const adding = button("", (event) => event.detail < 2 && patiently(add)(event), "Add to pack");
  const saving = button(".main", patiently(download), "Download");
  const enlarge = () => lookCloser(previewed.title, page.firstChild.src, page.firstChild.alt);
  const page = named(
    "Look closer",
    button(".page", () => previewed && enlarge()),
  );
  const trouble = el("div.trouble", { role: "alert" });
  const notices = el("div.notices");
  const [above, below] = [
    [editions.element, paper, pager],
    [formats.element, saving, adding],
  ].map((bar) => el("div.bar", {}, bar));
  const element = el(
    "section.stage",
    { "aria-label": "Preview", "aria-busy": "true" },
    above,
    trouble,
    page,
    below,
    notices,
  );
  adding.disabled = saving.disabled = true;

  function settle(sound) {
    element.ariaBusy = "false";
    element.classList.toggle("stale", !sound);
    adding.disabled = saving.disabled = !sound;
  }

  return {
    element,
    adding,
    wait: () => (element.ariaBusy = "true"),
    show(next, image, warnings) {
      previewed = next;
      if (page.firstChild) URL.revokeObjectURL(page.firstChild.src);
      image.alt = `${previewed.title}, ${EDITIONS[previewed.edition]} edition, page ${previewed.page} of ${previewed.pages}`;
      page.style.setProperty("--shape", previewed.size[0] / previewed.size[1]);
      fill(page, image);
      editions.show(previewed.edition, previewed.editions);
      formats.show(previewed.format);
      pager.hidden = previewed.pages < 2;
      folio.textContent = `${previewed.page} of ${previewed.pages}`;
      fill(trouble, said(warnings, "warning"));
      fill(
        notices,
        previewed.notices.map((notice) => el("p.help", {}, notice)),
      );
      settle(true);
    },
    /** The last good page stays. `marked` are the labels of the fields that have notes of their own. */
    refuse(mistakes, marked, edition) {
      const pointer = marked.length > 0 && {
        text: `${previewed ? "This is the last good page. " : ""}See the note at ${marked.join(" and ")}.`,
      };
      fill(trouble, said([...mistakes, pointer].filter(Boolean), "mistake"));
      editions.show(edition || previewed?.edition);
      settle(false);
    },
  };
}
