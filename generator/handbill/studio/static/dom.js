// Elements are only ever built here, so that text is never read as markup.

export function el(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.includes("-") || name === "role" || name === "list") element.setAttribute(name, value);
    else element[name] = value;
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export function button(classes, onclick, ...children) {
  return el(`button${classes}`, { type: "button", onclick }, ...children);
}

export function named(name, element) {
  element.setAttribute("aria-label", name);
  element.title = name;
  return element;
}

export function pictogram(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

let ids = 0;
export const newId = () => `id-${++ids}`;

export function section(classes, heading, ...children) {
  const id = newId();
  return el(`section${classes}`, { "aria-labelledby": id }, el("h2", { id }, heading), ...children);
}

/** A row of radio buttons. `choices` maps each value to its words. */
export function segments(legend, choices, onchange) {
  const name = newId();
  const inputs = Object.keys(choices).map((value) =>
    el("input", { type: "radio", name, value, onchange: () => onchange(value) }),
  );
  const labels = inputs.map((input) => el("label", {}, input, el("span", {}, choices[input.value])));
  const element = el("div.segments", { role: "radiogroup", "aria-label": legend }, labels);
  const show = (value, allowed = Object.keys(choices)) => {
    for (const input of inputs) {
      input.checked = input.value === value;
      input.disabled = !allowed.includes(input.value);
    }
  };
  return { element, show };
}

export function dialog(classes, heading, ...children) {
  const id = newId();
  const top = el(
    "header",
    {},
    el("h2", { id }, heading),
    button("", () => box.close(), "Close"),
  );
  const box = el(`dialog${classes}`, { "aria-labelledby": id }, top, ...children);
  box.addEventListener("close", () => box.remove());
  box.addEventListener("click", (event) => event.target === box && box.querySelector("header button") && box.close());
  document.querySelector("main").append(box);
  box.showModal();
  return box;
}

/** A hidden input, and a way to open it. */
export function picker(take, multiple = false) {
  const input = el("input", { type: "file", hidden: true, multiple });
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) take(files);
  };
  return { input, open: () => input.click() };
}

export function dropped(element, take) {
  element.ondragover = element.ondragleave = ({ type }) => element.classList.toggle("over", type === "dragover");
  element.ondrop = ({ dataTransfer }) => {
    element.classList.remove("over");
    if (dataTransfer.files.length) take([...dataTransfer.files]);
  };
}

let fading;
export function toast(...children) {
  const element = document.getElementById("toast");
  fill(element, ...children);
  clearTimeout(fading);
  fading = setTimeout(() => fill(element), 6000);
}
