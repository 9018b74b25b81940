// Fields made from their declarations, each with its label, its help, and a place for what is wrong with it.

import { controls } from "./controls.js";
import { el, fill, newId } from "./dom.js";
import { fileBoxes } from "./file-boxes.js";
import { steps } from "./steps.js";

export const said = (notes, kind) => notes.map((note) => el(`p.note.${kind}`, {}, note.text));

function field(declared, changed, context) {
  const make = { ...controls, files: fileBoxes, steps }[declared.control];
  const control = make(declared, (value, typing) => changed(declared.key, value, typing), context);
  const { input } = control;
  const help = el("p.help", { id: newId() }, declared.help);
  const notes = el("div", { id: newId(), "aria-live": "polite" });
  const name = el(input ? "label" : "span.label", { id: newId() }, declared.label);
  const described = input ?? control.element;
  described.setAttribute("aria-describedby", `${help.id} ${notes.id}`);
  if (input) name.htmlFor = input.id = newId();
  else described.setAttribute("aria-labelledby", name.id);
  const element = el(
    `div.field.${declared.control}`,
    { "data-key": declared.key },
    name,
    control.element ?? input,
    notes,
    help,
  );

  function note(mine, kind) {
    const folded = element.closest("details");
    if (mine.length && folded) folded.open = true;
    if (input) input.ariaInvalid = mine.length && kind === "mistake" ? "true" : null;
    fill(
      notes,
      said(
        (control.note?.(mine, kind) ?? mine).map(({ text }) => ({ text })),
        kind,
      ),
    );
  }
  return { ...declared, element, note, show: control.show, offer: control.offer };
}

export function form(declared, changed, context) {
  const fields = declared.map((one) => field(one, changed, context));
  return {
    elements: (wanted = () => true) => fields.filter(wanted).map(({ element }) => element),
    show(values, keys) {
      for (const { key, show } of fields) if (!keys || keys.includes(key)) show(values[key]);
    },
    offer(places) {
      for (const { offer } of fields) offer?.(places);
    },
    /** Puts notes beside their fields, and returns those that have none. */
    note(notes, kind) {
      for (const { key, note } of fields)
        note(
          notes.filter((one) => one.field === key),
          kind,
        );
      return notes.filter((one) => !fields.some(({ key }) => key === one.field));
    },
  };
}

export function folded(heading, ...children) {
  return el("details", {}, el("summary", {}, el("h2", {}, heading)), el("div.fields", {}, ...children));
}

export function withValue(values, key, value) {
  const { [key]: _, ...rest } = values;
  return value === undefined ? rest : { ...values, [key]: value };
}
