// The list of what is in the pack, to order, count and change.

import { addressOf, go } from "./address.js";
import { patiently } from "./api.js";
import { button, el, fill, named, toast } from "./dom.js";
import { said } from "./form.js";
import { tray } from "./tray.js";

const WHOSE = { both: "Both", players: "Players", gm: "GM" };
const UNSAID = ["sheet", "text", "pdf", "title", "revision", "copies", "for", "id"];
const KINDS = { text: "Your own writing", pdf: "A PDF of your own" };

function particulars(row) {
  const values = Object.entries(row.order?.values ?? row.values).filter(([key, value]) => value && !UNSAID.includes(key));
  const words = values.map(([key, value]) => {
    const shown = Array.isArray(value) ? value.map(({ name }) => name).join(", ") : value;
    const label = key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
    return value === true ? label : `${label}: ${String(shown).replace(/\S+-files\/\S+?\//g, "")}`;
  });
  return [KINDS[row.kind], ...words].filter(Boolean).join(" · ");
}

export function rowList(sheets, changed) {
  const element = el("ol.rows");
  let places = [];

  function rearrange(work, focus) {
    work(tray.rows);
    show();
    changed();
    focus?.();
  }

  function item(row, at) {
    const sheet = row.kind === "sheet" && sheets.find(({ name }) => name === row.name);
    const title = (row.order?.values ?? row.values).title || sheet?.label || row.name;
    const now = { ...row, ...row.set };
    const set = (key, value, typing) => {
      row.set = { ...row.set, [key]: value };
      changed(typing);
    };
    const each = tray.head.party ? "party" : "1";
    const copies = el("input", { type: "number", min: 0, max: 99, value: now.copies === "party" ? "" : now.copies });
    copies.placeholder = each === "party" ? "each" : each;
    copies.oninput = () => set("copies", copies.value || (tray.head.party ? "party" : "1"), true);
    const whose = el("select", { onchange: () => set("for", whose.value) }, Object.entries(WHOSE).map(([value, words]) => el("option", { value }, words)));
    whose.value = now.for ?? (sheet.editions.includes("players") ? tray.file.for || "both" : "gm");
    if (sheet && ![...sheet.editions, ...sheet.onRequest].includes("players")) {
      copies.disabled = whose.disabled = true;
      whose.value = "gm";
    }

    const mover = (by, classes, name, arrow) => {
      const refocus = () => {
        const moved = element.children[at + by];
        (moved.querySelector(`${classes}:enabled`) ?? moved.querySelector(".move:enabled")).focus();
      };
      const made = button(`.move${classes}`, () => rearrange((rows) => rows.splice(at + by, 0, ...rows.splice(at, 1)), refocus), arrow);
      made.disabled = !tray.rows[at + by];
      return named(`Move ${title} ${name}`, made);
    };
    const remove = () => {
      const { version } = tray.file;
      const undo = button(".quiet", () => {
        if (version === tray.file.version) rearrange((rows) => rows.splice(at, 0, row));
        toast();
      }, "Put it back");
      rearrange((rows) => rows.splice(at, 1), () => element.children[Math.min(at, tray.rows.length - 1)]?.querySelector(".remove").focus());
      toast(`${title} is out of the pack. `, undo);
    };
    const open = patiently(async () => go(addressOf({ sheet: row.name, values: await tray.valuesOf(row), view: { row: row.uid } })));
    places.push(el("div.notes"));
    return el("li", { role: "group", "aria-label": title },
      el("div.what", {}, el("h3", {}, title, sheet && named(`Change ${title}`, button(".quiet", open, "change"))), el("p.help", {}, particulars(row))),
      el("label", {}, "Copies", copies),
      el("label", {}, "For", whose),
      el("div.moves", {}, mover(-1, ".up", "up", "↑"), mover(1, ".down", "down", "↓"), named(`Remove ${title}`, button(".remove", remove, "×"))),
      places.at(-1),
    );
  }

  function show() {
    places = [];
    fill(element, tray.rows.map(item));
  }

  /** Puts notes under their rows, and returns those that have none. */
  function note(notes, kind) {
    places.forEach((place, at) => fill(place, said(notes.filter(({ entry }) => entry === at), kind)));
    return notes.filter(({ entry }) => !places[entry]);
  }
  return { element, show, note };
}
