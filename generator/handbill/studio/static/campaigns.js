// Starting a campaign, or opening another.

import { go } from "./address.js";
import { json, patiently, Refused } from "./api.js";
import { campaign } from "./campaign.js";
import { button, el, fill, section } from "./dom.js";
import { form, said, withValue } from "./form.js";

export function campaignsView(declared) {
  let values = { paper: campaign.head.paper };
  const asked = declared.head.filter(({ key }) => ["title", "party", "paper"].includes(key));
  const fields = form(asked, (key, value) => (values = withValue(values, key, value)));
  fields.show(values);
  const trouble = el("div", { role: "alert" });
  const start = button(
    ".main",
    patiently(async () => {
      try {
        await campaign.choose("new", values);
        go("/world");
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        fill(trouble, said(fields.note(error.mistakes, "mistake"), "mistake"));
      }
    }),
    "Start a campaign",
  );
  const what = el(
    "p",
    {},
    "You get a map, a home town, a dungeon near it, and sheets for the first night. Change any of it.",
  );
  const starting = section("", "A new campaign", what, el("div.fields", {}, fields.elements()), trouble, start);

  const list = el("ul.recent");
  const recent = section("", "Carry on with", list);
  recent.hidden = true;
  json("campaign/recent").then((found) => {
    recent.hidden = !found.length;
    fill(
      list,
      found.map(({ title, session, path }) => {
        const open = patiently(async () => {
          await campaign.choose("open", { path });
          go("/pack");
        });
        return el("li", {}, button("", open, title), el("p.help", {}, `Session ${session} · ${path}`));
      }),
    );
  });
  const single = section(
    "",
    "Just one sheet",
    el("p", {}, "Nothing is kept unless you add it to the pack."),
    el("a.button", { href: "/sheets" }, "Choose a sheet"),
  );
  const top = el(
    "header.title",
    {},
    el("h1", {}, "Campaigns"),
    el("p.hook", {}, "Each is one world, and all that you print for it."),
  );
  return { element: el("div", {}, top, el("div.campaigns", {}, recent, starting, single)), title: "Campaigns" };
}
