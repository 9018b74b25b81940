// The rolls of one sheet so far, each with a glimpse of its page, to go back to.

import { button, el, fill, named, section } from "./dom.js";
import { keep, recall } from "./kept.js";

const MOST = 9;
const WIDTH = 170;

function glimpse(image) {
  const canvas = el("canvas", { width: WIDTH, height: Math.ceil((WIDTH * image.naturalHeight) / image.naturalWidth) });
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.7);
}

export function rolls(sheet, back) {
  const key = `rolls-${sheet}`;
  let past = recall(key, []);
  const list = el("ol.rolls");
  const element = section(".earlier", "Earlier rolls", list);
  element.hidden = true;

  /** `mark` tells one roll from another. One that is still being typed takes the place of the last such. */
  function record(mark, values, image, typing) {
    const at = past.findIndex((one) => one.mark === mark);
    if (at >= 0) Object.assign(past[at], { values, typing: false });
    else {
      const roll = { mark, values, typing, picture: glimpse(image) };
      past = [roll, ...past.slice(typing && past[0]?.typing ? 1 : 0)].slice(0, MOST);
    }
    keep(key, past);
    const focused = list.contains(document.activeElement);
    fill(
      list,
      past.map((one) => {
        const choice = button(".glimpse", () => back(one.values), el("img", { src: one.picture, alt: "" }));
        choice.ariaCurrent = one.mark === mark ? "true" : null;
        return el("li", {}, named(`Go back to ${one.mark}`, choice));
      }),
    );
    if (focused) list.querySelector("[aria-current]").focus();
    element.hidden = past.length < 2;
  }
  return { element, record };
}
