// Rolling a sheet again, and going back to an earlier roll. Neither touches any other choice.

import { freshSeed, patiently } from "./api.js";
import { button, el, pictogram, section, toast } from "./dom.js";
import { rolls } from "./rolls.js";
import { chooseSeed } from "./seeds.js";

const OF_A_ROLL = ["seed", "again", "reroll", "variant"];
const CHANGES = {
  gm: "A reroll changes only the GM’s copy. The players’ page is always the same.",
  "": "With these choices there is nothing to roll.",
};
const only = (values, wanted) => Object.fromEntries(Object.entries(values).filter(([key]) => wanted(key)));
const anyNumber = () => String(1 + Math.floor(Math.random() * 9999));

export function rolling(sheet, leaving, { order, size, set }) {
  const has = (name) => sheet.fields.some(({ key }) => key === name);
  const stepKey = sheet.fields.find(({ control }) => control === "steps")?.key;
  const isOtherLand = sheet.isOfAWorld && !has("variant");
  const ofARoll = (key) => OF_A_ROLL.includes(key) || (isOtherLand && sheet.bound.includes(key));

  /** Other land has none of the old names. An earlier roll brings its own back. */
  function elsewhere(values) {
    if (sheet.bound.some((key) => values[key]))
      toast("That is other land, so the names and places that you gave are left with the earlier roll.");
    return only(values, (key) => !sheet.bound.includes(key));
  }
  const reseeded = (seed) => ({ ...only(order().values, (key) => !["again", "reroll"].includes(key)), seed });

  async function reroll() {
    const { values } = order();
    if (isOtherLand) set(elsewhere(reseeded(await freshSeed())));
    else if (has("variant")) set({ ...values, variant: anyNumber() });
    else set(values.seed ? reseeded(await freshSeed()) : { ...values, again: anyNumber() });
  }
  const several = () => {
    const values = only(reseeded(""), (key) => !sheet.bound.includes(key));
    return chooseSeed({ ...order(), values }, size() ?? [17, 22], leaving, (seed) => set(elsewhere(reseeded(seed))));
  };

  const earlier = rolls(sheet.name, (roll) => set({ ...only(order().values, (key) => !ofARoll(key)), ...roll }));
  const again = button(
    ".main.reroll",
    patiently(reroll),
    pictogram("die"),
    has("variant") ? "Another plan" : isOtherLand && sheet.name !== "map" ? "Another world" : "Reroll",
  );
  const what = el("p.help", { "aria-live": "polite" });
  return {
    stepKey,
    again: (values) => set(elsewhere(values)),
    element: (fields) =>
      el(
        "div.rolling",
        {},
        section(
          "",
          "The roll",
          el("div.chips", {}, again, isOtherLand && button("", patiently(several), "Choose from eight")),
          what,
          el("div.fields", {}, fields),
        ),
        earlier.element,
      ),
    show(previewed, image, typing) {
      const roll = only(order().values, ofARoll);
      what.textContent = CHANGES[previewed.rerolls] ?? "";
      again.disabled = !previewed.rerolls;
      earlier.record([previewed.seed, roll.reroll, roll.variant].filter(Boolean).join(", "), roll, image, typing);
    },
  };
}
