// A sheet's state, to and from the address.

import { toast } from "./dom.js";
import { fileAt, markFor } from "./kept.js";

const VIEW = ["for", "page", "format", "dpi", "entry"];

export function addressOf({ sheet, values, view = {} }) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(values)) {
    if (Array.isArray(value)) value.forEach((file) => query.append(key, markFor(file)));
    else query.set(key, value === true ? "yes" : value);
  }
  for (const key of VIEW) if (view[key]) query.set(`_${key}`, view[key]);
  return `/sheet/${sheet}?${query}`;
}

export function stateAt(sheet, search) {
  const query = new URLSearchParams(search);
  const values = {};
  for (const { key, control } of sheet.fields.filter((field) => query.has(field.key))) {
    if (control === "files") {
      const files = query.getAll(key).map(fileAt);
      if (!files.every(Boolean)) toast("Pasted text stays in the tab that it was pasted into. Paste it again here.");
      if (files.some(Boolean)) values[key] = files.filter(Boolean);
    } else values[key] = control === "tick" ? true : query.get(key);
  }
  if (query.has("again")) values.again = query.get("again");
  const view = Object.fromEntries(VIEW.map((key) => [key, query.get(`_${key}`) ?? ""]));
  return { sheet: sheet.name, values, view };
}

export function go(address) {
  history.pushState(null, "", address);
  dispatchEvent(new CustomEvent("go"));
}
