// The campaign's world as a book.

import { json, patiently, Refused } from "./api.js";
import { campaign, onChange } from "./campaign.js";
import { button, el, section, toast } from "./dom.js";
import { entry } from "./entry.js";
import { folded, form, withValue } from "./form.js";
import { printouts } from "./printouts.js";

const TYPING = 600;
const MAIN = ["around", "style", "title", "paper"];

export function atlasView(declared, leaving) {
  let values = {};
  let inPack;
  const asked = declared.atlas.fields.filter(({ key, group }) => group !== "world" && key !== "seed");
  const fields = form(
    asked,
    (key, value, typing) => {
      values = withValue(values, key, value);
      if (inPack)
        campaign.soon("atlas", () =>
          inPack.keep(values).catch((error) => error instanceof Refused || Promise.reject(error)),
        );
      pages.refresh(typing ? TYPING : 0);
    },
    { sheet: "atlas", mostBytes: declared.mostBytes },
  );
  const what = () => ({ atlas: { values, entry: inPack?.key ?? "" } });
  const pages = printouts(declared, leaving, {
    name: "atlas",
    bindings: ["loose", "booklet", "shop"],
    what,
    note: fields.note,
  });
  const add = button(
    "",
    patiently(async () => {
      const { entry: key } = await campaign.change("adding the atlas", { do: "add", sheet: "atlas", values });
      history.replaceState(null, "", `/atlas?${new URLSearchParams({ _entry: key })}`);
      toast("The atlas is in your pack, to be bound with your own writing and cover.");
      await arrive();
    }),
    "Add to pack",
  );

  async function arrive() {
    const key = new URLSearchParams(location.search).get("_entry");
    const own = campaign.row(key) && entry(key);
    if (own) ({ values } = await own.load());
    inPack = own;
    add.hidden = Boolean(inPack);
    fields.show({ paper: campaign.head.paper, ...values });
    json("survey", { sheet: "map" }).then(
      ({ places }) => fields.offer(places),
      () => {},
    );
    pages.refresh();
  }
  const settings = el(
    "div.settings",
    {},
    section(
      "",
      "Main choices",
      el(
        "div.fields",
        {},
        fields.elements(({ key }) => MAIN.includes(key)),
      ),
    ),
    folded(
      "More choices",
      fields.elements(({ key }) => !MAIN.includes(key)),
    ),
    el("div", {}, add),
  );
  const top = el("header.title", {}, el("h1", {}, "The Atlas"), el("p.hook", {}, declared.atlas.summary));
  onChange(leaving, (elsewhere) => elsewhere && arrive());
  return {
    element: el("div.pack.atlas", {}, top, el("div.bench", {}, settings, pages.element)),
    title: "The atlas",
    arrive,
  };
}
