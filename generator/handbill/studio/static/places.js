// What can be done with one place of the world, or with one spot of open country.

import { addressOf, go } from "./address.js";
import { patiently } from "./api.js";
import { campaign } from "./campaign.js";
import { placeOptions } from "./controls.js";
import { button, el, section } from "./dom.js";
import { addressFor } from "./rows.js";

/** With nothing to change it `to`, that change is taken back. */
export function changeWorld(label, change, { id, name = id, number }, to) {
  return campaign.change(label, { do: "world", change, name: id, also: [name, String(number || name)], to });
}

const labelled = (words, control) => el("label.field", {}, words, control);

function tick(words, checked, changed) {
  const input = el("input", { type: "checkbox", checked, onchange: () => changed(input.checked ? "yes" : "") });
  return el("label.field.tick", {}, input, words);
}

function pageOf(place) {
  const [sheet, key] = place.number ? ["dungeon", "site"] : ["town", "place"];
  const row = campaign.rows.find(
    (one) => one.name === sheet && [place.id, place.name, String(place.number)].includes(one.where[key]),
  );
  return row ? addressFor(row) : addressOf({ sheet, values: { [key]: place.id }, view: { for: "gm" } });
}

export function placePanel(place, world, moving, move) {
  const set = (verb, change) => (to) => changeWorld(`${verb} ${place.name}`, change, place, to);
  const isALabel = place.kind === "label";
  const name = el("input", { type: "text", value: place.name, onchange: () => set("renaming", "rename")(name.value) });
  const note = el("textarea", {
    rows: 3,
    value: place.note,
    placeholder: place.hook,
    oninput: () => campaign.soon(place.id, () => set("the note on", "note")(note.value)),
  });
  const others = world.places.filter((one) => one !== place && one.kind !== "label");
  const journey = el(
    "select",
    { onchange: () => go(addressOf({ sheet: "journey", values: { from: place.id, to: journey.value } })) },
    el("option", { value: "" }, "Choose a place…"),
    placeOptions(others),
  );
  return section(
    "",
    place.name,
    el("p.help", {}, `${place.number ? `Site ${place.number}, ` : ""}${place.kind}, in ${place.hex}`),
    el(
      "div.fields",
      {},
      !isALabel && el("a.button.main", { href: pageOf(place) }, place.number ? "Open the dungeon" : "Open the town"),
      labelled("Name", name),
      !isALabel && labelled("Your own note, for your copy only", note),
      place.number > 0 && tick("Found: show it on the players’ map", place.revealed, set("revealing", "reveal")),
      tick("Explored: they see only the country round such places", place.explored, set("exploring", "explored")),
      !isALabel && labelled("Plan a journey to", journey),
      el(
        "div.chips",
        {},
        button("", move, moving ? "Stop moving" : "Move"),
        button(
          "",
          patiently(() => set("removing", "remove")("yes")),
          "Remove",
        ),
      ),
      moving && el("p.note.warning", {}, "Click the map where it should be."),
    ),
  );
}

export function spotPanel(at, kinds, added) {
  const groups = Object.entries(kinds).map(([label, some]) =>
    el(
      "optgroup",
      { label },
      some.map((value) => el("option", { value }, value)),
    ),
  );
  const [kind, name] = [el("select", {}, groups), el("input", { type: "text" })];
  kind.value = "village";
  const add = button(
    ".main",
    patiently(async () => {
      await changeWorld(`adding ${name.value}`, "add", { id: `${kind.value}:${name.value}` }, at.join());
      added(name.value.trim());
    }),
    "Add it here",
  );
  name.onkeydown = ({ key }) => key === "Enter" && add.click();
  const explore = button(
    "",
    patiently(() => changeWorld(`exploring ${at}`, "explored", { id: at.join() }, "yes")),
    "Mark as explored",
  );
  return section(
    "",
    "Open country",
    el("div.fields", {}, labelled("Kind", kind), labelled("Name", name), el("div.chips", {}, add, explore)),
  );
}
