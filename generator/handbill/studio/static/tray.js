// The pack as it stands: the campaign file's entries, and what has been added, moved or changed since.

import { json } from "./api.js";
import { toast } from "./dom.js";
import { keep, recall } from "./kept.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const tray = {
  file: {}, // as the server describes it
  rows: [],
  changes: {}, // to the head
  ...recall("tray", {}),

  get head() {
    return { ...this.file.head, paper: this.file.head.paper ?? this.file.paper, ...this.changes };
  },
  get paper() {
    return this.head.paper;
  },
  get unsaved() {
    const asInTheFile = (row, at) => row.at === at && !row.order && !row.set;
    const rowsKept = this.rows.length === this.file.rows.length && this.rows.every(asInTheFile);
    return !rowsKept || Object.keys(this.changes).length > 0;
  },
  get request() {
    const rows = this.rows.map(({ at, order, changed, set }) => ({ at, order, changed, ...set }));
    return { version: this.file.version, head: this.changes, rows };
  },

  store() {
    const { file, rows, changes } = this;
    if (!keep("tray", { file, rows, changes })) toast("This pack is too large to outlast a reload. Save it first.");
    document.getElementById("count").textContent = rows.length || "";
  },

  /** Starts again from the file. `added` are rows that it does not have. */
  startFrom(file, added = [], changes = {}) {
    const rows = [...file.rows.map((row) => ({ ...row, uid: `${file.version}-${row.at}` })), ...added];
    Object.assign(this, { file, rows, changes });
    this.store();
  },

  /** Whether the file has changed. */
  async refresh() {
    const file = await json("pack");
    const changed = file.version !== this.file.version;
    if (changed && this.file.onDisk) toast(`${file.name} has changed, and has been read again. Sheets that you added are kept.`);
    if (changed) this.startFrom(file, this.rows.filter(({ at }) => at === undefined), this.changes);
    this.file = file;
    this.store();
    return changed;
  },

  add(order) {
    // The first sheet chooses the paper for a new pack.
    if (!this.rows.length && !this.file.onDisk && order.values.paper) this.changes.paper = order.values.paper;
    this.rows.push({ uid: crypto.randomUUID().slice(0, 8), kind: "sheet", name: order.sheet, copies: "1" });
    this.change(this.rows.at(-1), order);
  },

  change(row, { sheet, values }) {
    const { paper, ...rest } = values;
    row.order = { sheet, values: paper === this.paper ? rest : values };
    if (row.at !== undefined) {
      const keys = new Set([...Object.keys(row.opened), ...Object.keys(values)]);
      row.changed = [...keys].filter((key) => !same(row.opened[key], row.order.values[key]));
    }
    this.store();
  },

  /** A row as its sheet's form holds it. */
  async valuesOf(row) {
    if (row.order) return row.order.values;
    row.opened = await json("pack/entry", { ...this.request, row: this.rows.indexOf(row) });
    this.store();
    return row.opened;
  },

  async save() {
    this.startFrom(await json("pack/save", this.request));
  },
};
