// A text box with numbered lines, and under it notes on the lines that are marked.

import { button, el, fill } from "./dom.js";

const FEWEST_LINES = 6;

export function lined(text, properties, changed) {
  const area = el("textarea", { value: text, wrap: "off", spellcheck: false, ...properties });
  const numbers = el("pre.numbers", { "aria-hidden": "true" });
  const bands = el("div.bands");
  const margin = el("div.margin", { "aria-live": "polite" });
  const box = el("div.lined", {}, el("div.ruled", {}, bands, numbers, area));
  const element = el("div", {}, box, margin);
  const lineHeight = () => parseFloat(getComputedStyle(area).lineHeight);

  function number() {
    const count = area.value.split("\n").length;
    numbers.textContent = Array.from({ length: count }, (_, at) => at + 1).join("\n");
    area.rows = Math.max(count + 1, FEWEST_LINES);
  }

  function select(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
    area.focus({ preventScroll: true });
    box.scrollTop = (line - 3) * lineHeight();
    area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  }

  function note(notes, kind) {
    const sorted = [...notes].sort((one, other) => one.lines[0] - other.lines[0]);
    fill(
      margin,
      sorted.map(({ lines, text: words }) => {
        const where = el("b", {}, `Line${lines.length > 1 ? "s" : ""} ${lines.join(" and ")}. `);
        return button(`.note.${kind}`, () => select(lines[0]), where, words);
      }),
    );
    const height = lineHeight();
    fill(
      bands,
      [...new Set(notes.flatMap(({ lines }) => lines))].map((line) => {
        const band = el(`div.${kind}`);
        band.style.top = `${(line - 1) * height}px`;
        return band;
      }),
    );
    // The caret is left in sight while someone is typing, but not after a paste.
    if (sorted.length && pasted) box.scrollTop = (sorted[0].lines[0] - 3) * height;
    pasted = false;
  }

  let pasted = true;
  area.oninput = (event) => {
    pasted = event.inputType === "insertFromPaste";
    number();
    changed(area.value);
  };
  number();
  return { element, area, note };
}
