// A grid of seeds to pick from.

import { freshSeed, patiently } from "./api.js";
import { button, dialog, el, fill } from "./dom.js";
import { leaf } from "./pictures.js";

const COUNT = 8;

export async function chooseSeed(order, [width, height], leaving, chosen) {
  const grid = el("ul.seeds");
  grid.style.setProperty("--shape", width / height);
  let dealt;
  async function deal() {
    dealt?.abort();
    dealt = new AbortController();
    const signal = AbortSignal.any([dealt.signal, leaving]);
    const seeds = [];
    while (seeds.length < COUNT) seeds.push(await freshSeed());
    fill(
      grid,
      seeds.map((seed) => {
        const pick = () => {
          box.close();
          chosen(seed);
        };
        const picture = leaf("thumbnail", { ...order, values: { ...order.values, seed } }, signal);
        return el("li", {}, button(".card", pick, picture, el("span.help", {}, seed)));
      }),
    );
  }
  const box = dialog(".choosing", "Choose One", grid);
  box.querySelector("header h2").after(button("", patiently(deal), "Show me others"));
  box.addEventListener("close", () => dealt.abort());
  await deal();
}
