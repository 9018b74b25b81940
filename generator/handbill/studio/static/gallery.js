// Every sheet, by use.

import { el, section } from "./dom.js";
import { leaf } from "./pictures.js";

function card(sheet, leaving) {
  const samples = Object.fromEntries(sheet.samples.map((key) => [key, true]));
  const order = { sheet: sheet.name, values: { ...samples, seed: "sampler", paper: "letter" }, alone: true };
  const thumbnail = leaf("thumbnail", order, leaving, JSON.stringify(order));
  const link = el(
    "a.card",
    { href: `/sheet/${sheet.name}` },
    thumbnail,
    el("h3", {}, sheet.label),
    el("p", {}, sheet.summary),
  );
  return el(
    "li",
    { "data-words": sheet.words },
    el("span.running", { "aria-hidden": "true" }, el("span", {}, sheet.use)),
    link,
  );
}

export function gallery({ uses, sheets }, leaving) {
  const groups = uses.map((use) => {
    const cards = sheets.filter((sheet) => sheet.use === use).map((sheet) => card(sheet, leaving));
    return section(".use", use, el("ul", {}, cards));
  });
  const none = el("p.aside", { hidden: true }, "No sheet has those words. Try others.");

  function find({ target }) {
    const wanted = target.value.toLowerCase().split(/\s+/);
    const cards = groups.flatMap((group) => [...group.querySelectorAll("li")]);
    const scores = cards.map(
      (one) => wanted.filter((word) => one.dataset.words.includes(word.replace(/(?<=...)(ing|s)$/, ""))).length,
    );
    // Those that have the most of the words.
    cards.forEach((one, at) => (one.hidden = scores[at] < Math.max(1, ...scores)));
    for (const group of groups) group.hidden = !group.querySelector("li:not([hidden])");
    none.hidden = groups.some((group) => !group.hidden);
  }

  const search = el(
    "label.find",
    {},
    "Find",
    el("input", { type: "search", oninput: find, placeholder: "sea, market, dice…" }),
  );
  const hook = el("p.hook", {}, "Each is rolled afresh, and prints in one ink.");
  const top = el("header.title", {}, el("h1", {}, "Choose a Sheet"), hook, search);
  return { element: el("div.gallery", {}, top, el("div.uses", {}, groups), none) };
}
