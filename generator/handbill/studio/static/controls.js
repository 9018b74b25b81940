// One control for each kind of field. Each has an `input`, perhaps a larger `element`, and `show(value)`.
// A value is `undefined` while the field is as usual.

import { el, fill, newId } from "./dom.js";

const OWN_SIZE = "own size";
const ANOTHER = "another place";
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const option = (value, words = capital(value)) => el("option", { value }, words);

function typed(field, changed, properties, tag = "input") {
  const input = el(tag, { autocomplete: "off", spellcheck: false, ...properties });
  input.oninput = () => {
    const text = input.value;
    // An empty list is an answer. Any other empty field is not.
    changed(text === field.usual || (!text.trim() && !(field.list && field.usual)) ? undefined : text, true);
  };
  return { input, show: (value) => (input.value = value ?? field.usual) };
}

function paper(field, changed) {
  const size = el("input", { type: "text", placeholder: "6x9in", "aria-label": "Size of the paper" });
  const input = el(
    "select",
    {},
    field.choices.map((name) => option(name)),
    option(OWN_SIZE, "Another size…"),
  );
  size.oninput = () => size.value.trim() && changed(size.value, true);
  input.onchange = () => {
    size.hidden = input.value !== OWN_SIZE;
    if (size.hidden) changed(input.value);
    else size.oninput();
  };
  const show = (value = field.choices[0]) => {
    size.hidden = field.choices.includes(value);
    [input.value, size.value] = size.hidden ? [value, ""] : [OWN_SIZE, value];
  };
  return { input, element: el("div.pair", {}, input, size), show };
}

export function placeOptions(places) {
  const group = (label, some) =>
    some.length > 0 &&
    el(
      "optgroup",
      { label },
      some.map(({ id, name, number }) => option(id, number ? `${number}. ${name}` : name)),
    );
  return [
    group(
      "Settlements",
      places.filter(({ number }) => !number),
    ),
    group(
      "Secret sites",
      places.filter(({ number }) => number),
    ),
  ];
}

/** The world's places, once `offer` has brought them. Anything else, such as a hex, can be typed. */
function place(field, changed) {
  const other = el("input", {
    type: "text",
    "aria-label": `${field.label}, in your own words`,
    oninput: () => changed(other.value || undefined, true),
  });
  const input = el("select");
  let [places, value] = [[], ""];
  input.onchange = () => {
    other.hidden = input.value !== ANOTHER;
    value = other.hidden ? input.value : other.value;
    if (other.hidden || value) changed(value || undefined);
  };
  function show(given = "") {
    value = given;
    const wanted = ({ number, kind }) =>
      kind !== "label" && { settlements: !number, sites: number, all: true }[field.among];
    const starts = ["place", "site", "around"].includes(field.key) && option("start", "Where the campaign starts");
    fill(input, option("", "—"), starts, placeOptions(places.filter(wanted)), option(ANOTHER, "Another…"));
    input.value = places.find(({ name, number }) => [name, String(number)].includes(value))?.id ?? value;
    other.hidden = input.selectedIndex >= 0;
    if (!other.hidden) [input.value, other.value] = [ANOTHER, value];
  }
  function offer(found) {
    if (JSON.stringify(found) === JSON.stringify(places) || document.activeElement === other) return;
    places = found;
    show(value);
  }
  return { input, element: el("div", {}, input, other), show, offer };
}

export const controls = {
  paper,
  // A browser's own number box throws away whatever it cannot read.
  number: (field, changed) => typed(field, changed, { type: "text", inputMode: field.low < 0 ? "text" : "numeric" }),
  paragraphs: (field, changed) => typed(field, changed, { rows: 3, spellcheck: true }, "textarea"),
  place,
  text(field, changed) {
    if (!field.choices) return typed(field, changed, { type: "text", placeholder: field.usual ? "" : field.hint });
    const list = el(
      "datalist",
      { id: newId() },
      field.choices.map((choice) => el("option", { value: choice })),
    );
    const control = typed(field, changed, { type: "text", list: list.id });
    return { ...control, element: el("div", {}, control.input, list) };
  },
  tick(field, changed) {
    const input = el("input", { type: "checkbox", onchange: () => changed(input.checked || undefined) });
    return { input, show: (value) => (input.checked = Boolean(value)) };
  },
  choice(field, changed) {
    const input = el(
      "select",
      {},
      !field.usual && option("", "—"),
      field.choices.map((choice) => option(choice)),
    );
    input.onchange = () => changed(input.value === field.usual ? undefined : input.value);
    return { input, show: (value) => (input.value = value ?? field.usual) };
  },
};
