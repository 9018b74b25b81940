// One sheet: its form and its page, kept in step with the address.

import { addressOf, go, stateAt } from "./address.js";
import { download, freshSeed, json, onlyTheNewest, patiently, Refused, save } from "./api.js";
import { command } from "./command.js";
import { button, el, pictogram, section, toast } from "./dom.js";
import { bytesOf } from "./files.js";
import { folded, form, withValue } from "./form.js";
import { decoded } from "./pictures.js";
import { rolls } from "./rolls.js";
import { chooseSeed } from "./seeds.js";
import { stage } from "./stage.js";
import { startingValues } from "./starting.js";
import { tray } from "./tray.js";

const TYPING = 220; // milliseconds of quiet before the page is set again
const PLACES = { seed: "roll", paper: "stage", landscape: "page", title: "page", dpi: "page" };
const DPI = { key: "dpi", label: "Dots per inch", help: "How fine a PNG is.", control: "number", low: 18, high: 2400, usual: "150" };

export function sheetView(declared, sheet, leaving) {
  let state, previewed, typedIn;
  const stepwise = sheet.fields.find(({ control }) => control === "steps");
  const newest = onlyTheNewest(leaving);
  const values = () => ({ paper: tray.paper, ...state.values });
  const request = () => ({ sheet: sheet.name, values: values(), ...state.view });

  const fields = form([...sheet.fields, DPI], changed, { sheet: sheet.name, mostBytes: declared.mostBytes });
  const showing = stage({
    view: (view) => move({ view: { ...state.view, ...view } }),
    download: () => download("download", request()),
    add,
    paper: fields.elements(({ key }) => key === "paper"),
  });
  const earlier = rolls(sheet.name);
  const line = command(declared.shell);

  /** Typing on in one field is one step of the browser's history. */
  function move(changes, typing) {
    state = { ...state, ...changes };
    const replacing = typing && typedIn === typing;
    typedIn = typing;
    history[replacing ? "replaceState" : "pushState"](null, "", addressOf(state));
    refresh(typing ? TYPING : 0);
  }

  function changed(key, value, typing) {
    if (key === DPI.key) return move({ view: { ...state.view, dpi: value ?? "" } }, key);
    let next = withValue(state.values, key, value);
    if (Array.isArray(value) && !state.values[key]) {
      for (const sample of sheet.samples) next = withValue(next, sample, undefined);
      fields.show(next, sheet.samples);
    }
    move({ values: next }, typing && key);
  }

  function reseed(seed) {
    move({ values: { ...withValue(state.values, stepwise?.key, undefined), seed } });
    fields.show(state.values, ["seed", stepwise?.key]);
  }

  function add() {
    const row = tray.rows.find(({ uid }) => uid === state.view.row);
    const kept = sheet.fields.filter(({ group, key }) => group !== "finish" && key in state.values);
    const order = { sheet: sheet.name, values: Object.fromEntries(kept.map(({ key }) => [key, state.values[key]])) };
    if (row) {
      tray.change(row, order);
      return go("/pack");
    }
    tray.add(order);
    const left = kept.length < Object.keys(state.values).length && "Choices for a screen or a print shop are made there. ";
    toast(`${previewed.title} is in your pack. `, left, el("a", { href: "/pack" }, "See the pack"));
  }

  function filesNeeded() {
    const links = Object.entries(previewed.files).flatMap(([key, names]) =>
      names.map((name, at) => [" ", button(".quiet", () => save(new Blob([bytesOf(state.values[key][at])]), name), name)]),
    );
    return links.length > 0 && ["First save this in the same folder:", links];
  }

  function refresh(pause) {
    showing.wait();
    newest(async (signal) => {
      try {
        const next = await json("preview", request(), signal);
        const image = await decoded(new Blob([next.svg], { type: "image/svg+xml" }));
        if (signal.aborted) return URL.revokeObjectURL(image.src);
        previewed = next;
        showing.show(previewed, image, fields.note(previewed.warnings, "warning"));
        line.show(previewed.command, filesNeeded());
        dpi.hidden = previewed.format !== "png" || previewed.fixedDpi;
        const mark = [state.values.seed, state.values[stepwise?.key]].filter(Boolean).join(", ");
        earlier.record(mark, addressOf(state), image, typedIn === "seed");
      } catch (error) {
        if (signal.aborted || !(error instanceof Refused)) throw error;
        const marked = [...sheet.fields, DPI].filter(({ key }) => error.mistakes.some(({ field }) => field === key));
        if (marked.includes(DPI)) dpi.hidden = false;
        showing.refuse(fields.note(error.mistakes, "mistake"), marked.map(({ label }) => `“${label}”`), state.view.for);
      }
    }, pause);
  }

  async function arrive() {
    const arrived = stateAt(sheet, location.search);
    if (!arrived.values.seed) {
      arrived.values = location.search ? { ...arrived.values, seed: await freshSeed() } : await startingValues(sheet);
      if (leaving.aborted) return;
      history.replaceState(null, "", addressOf(arrived));
    }
    [state, typedIn] = [arrived, undefined];
    fields.show({ ...values(), dpi: state.view.dpi || undefined });
    showing.adding.textContent = tray.rows.some(({ uid }) => uid === state.view.row) ? "Update the pack" : "Add to pack";
    element.inert = false;
    refresh();
  }

  const where = ({ key, group, control, main }) => (main ? "yours" : control === "steps" ? "roll" : (PLACES[key] ?? group));
  const placed = (place) => fields.elements((field) => where(field) === place);
  const [dpi] = fields.elements(({ key }) => key === DPI.key);
  const [yours, own] = [placed("yours"), placed("own")];
  dpi.hidden = true;

  const reroll = button(".main.reroll", async () => reseed(await freshSeed()), pictogram("die"), "Reroll");
  const several = () => {
    const order = { sheet: sheet.name, values: withValue(values(), stepwise.key, undefined), for: state.view.for };
    return chooseSeed(order, previewed?.size ?? [17, 22], leaving, reseed);
  };
  const rolling = el("div.rolling", {},
    section("", "The roll", el("div.chips", {}, reroll, stepwise && button("", patiently(several), "Choose from eight")),
      el("div.fields", {}, placed("roll").reverse())),
    earlier.element,
  );
  const options = el("div.options", {},
    own.length > 0 && section("", "On this sheet", el("div.fields", {}, own)),
    section("", "The page", el("div.fields", {}, placed("page"))),
    folded("More choices", placed("shared")),
    folded("For a screen or a print shop", placed("finish")),
  );
  const top = el("header.title", {}, el("h1", {}, sheet.label), el("p.hook", {}, sheet.summary));
  const pasting = yours.length > 0 && section(".yours", "Your own words", yours);
  const bench = el("div.bench", {}, top, rolling, showing.element, pasting, options, line.element);
  const element = el("div.sheet", { inert: true }, bench);
  return { element, title: sheet.label, arrive };
}
