// The list of what is in the pack, to order, count and change.

import { patiently, Refused } from "./api.js";
import { campaign } from "./campaign.js";
import { button, el, fill, named, toast } from "./dom.js";
import { said } from "./form.js";

const WHOSE = { both: "Both", players: "Players", gm: "GM" };
const KINDS = { text: "Your own writing", pdf: "A PDF of your own" };
const COUNTS = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "10", "12"];

export function addressFor(row) {
  const view = row.kind !== "sheet" ? "/writing" : row.name === "atlas" ? "/atlas" : `/sheet/${row.name}`;
  return `${view}?${new URLSearchParams({ _entry: row.key })}`;
}

function choice(label, choices, value, changed) {
  const options = Object.entries({ [value]: value, ...choices }).map(([one, words]) =>
    el("option", { value: one }, words),
  );
  const select = el("select", { onchange: () => changed(select.value) }, options);
  select.value = value;
  return el("label", {}, label, select);
}

export function rowList({ sheets }) {
  const element = el("ol.rows");
  let places = new Map();

  function item(row, at) {
    const { key, title } = row;
    const change = (label, edit) => campaign.change(`${label} ${title}`, { entry: key, ...edit });
    const set = (name) => (value) =>
      change(`the “${name}” of`, { do: "change", values: { [name]: value } }).catch((error) => {
        if (!(error instanceof Refused)) throw error;
        show();
        note(
          error.mistakes.map((one) => ({ ...one, entry: key })),
          "mistake",
        );
      });
    const party = (campaign.head.party ?? "").split(/(?<!\\),/).filter(Boolean).length;
    const counts = {
      ...Object.fromEntries(COUNTS.map((count) => [count, count])),
      party: party ? `One each (${party})` : "One each",
    };
    const forPlayers = sheets.find(({ name }) => row.kind === "sheet" && name === row.name)?.forPlayers ?? true;
    const [copies, whose] = [
      choice("Copies", counts, row.copies, set("copies")),
      choice("For", WHOSE, row.for, set("for")),
    ];
    [copies.lastChild.disabled, whose.lastChild.disabled] = [row.for === "gm", !forPlayers];

    const mover = (by, name, arrow) => {
      const made = button(
        ".move",
        patiently(() => change("moving", { do: "move", by })),
        arrow,
      );
      made.disabled = !campaign.rows[at + by];
      return named(`Move ${title} ${name}`, made);
    };
    const remove = patiently(async () => {
      await change("removing", { do: "remove" });
      const { version } = campaign;
      const putBack = async () => {
        await campaign.settled();
        if (campaign.version !== version) return toast("There have been changes since. Undo goes back through them.");
        toast();
        await campaign.undo(false);
      };
      toast(`${title} is out of the pack. `, button(".quiet", putBack, "Put it back"));
    });
    places.set(key, el("div.notes"));
    return el(
      "li",
      { role: "group", "aria-label": title, "data-row": key },
      el(
        "div.what",
        {},
        el("h3", {}, title, named(`Change ${title}`, el("a.quiet", { href: addressFor(row) }, "change"))),
        el("p.help", {}, [KINDS[row.kind], ...row.particulars].filter(Boolean).join(" · ")),
      ),
      copies,
      whose,
      el(
        "div.moves",
        {},
        mover(-1, "up", "↑"),
        mover(1, "down", "↓"),
        named(`Remove ${title}`, button(".remove", remove, "×")),
      ),
      places.get(key),
    );
  }

  /** The keyboard stays on the same control of the same row. */
  function show() {
    const controls = (row) => [...(row?.querySelectorAll("a, select, button") ?? [])];
    const row = document.activeElement.closest("[data-row]");
    const at = controls(row).indexOf(document.activeElement);
    places = new Map();
    fill(element, campaign.rows.map(item));
    const now = controls([...element.children].find((one) => one.dataset.row === row?.dataset.row));
    (now[at]?.disabled ? now[0] : now[at])?.focus();
  }

  /** A line that no form has can only be taken out. */
  function mending({ entry, field }) {
    const row = campaign.row(entry);
    const takeOut = patiently(() =>
      campaign.change(`mending ${row.title}`, { do: "change", entry, values: { [field]: null } }),
    );
    return field && ![row.kind, ...row.fields].includes(field) && button(".quiet", takeOut, "Take that line out");
  }

  /** Puts notes under their rows, and returns those that have none. */
  function note(notes, kind) {
    for (const [key, place] of places) {
      const own = notes.filter(({ entry }) => entry === key);
      fill(
        place,
        own.map((one) => [said([{ text: one.text }], kind), kind === "mistake" && mending(one)]),
      );
    }
    return notes.filter(({ entry }) => !places.has(entry));
  }
  return { element, show, note };
}
