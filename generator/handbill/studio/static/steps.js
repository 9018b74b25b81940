// A button for each step that can be rolled again by itself. The value is written STEP=N, STEP=N.

import { button, el, named } from "./dom.js";

export function steps(field, changed) {
  let counts = {};

  function show(value = "") {
    const pairs = value.split(",").map((pair) => pair.split("=").map((word) => word.trim()));
    counts = Object.fromEntries(pairs.filter(([step]) => step).map(([step, count = 1]) => [step, Number(count) || 1]));
    for (const { step, back } of rows) {
      back.hidden = !counts[step];
      back.textContent = `↶ ${counts[step]}`;
    }
  }

  function turn(step, by) {
    const pairs = Object.entries({ ...counts, [step]: (counts[step] ?? 0) + by }).filter(([, count]) => count > 0);
    const value = pairs.map((pair) => pair.join("=")).join(",") || undefined;
    show(value);
    if (!counts[step]) rows.find((row) => row.step === step).again.focus();
    changed(value);
  }

  const rows = field.steps.map((step) => ({
    step,
    again: named(
      `Roll the ${step} again`,
      button(".small", () => turn(step, 1), step),
    ),
    back: named(
      `Go back to the ${step} before`,
      button(".small.back", () => turn(step, -1)),
    ),
  }));
  const element = el(
    "div.chips",
    { role: "group" },
    rows.map(({ again, back }) => el("span", {}, again, back)),
  );
  return { element, show };
}
