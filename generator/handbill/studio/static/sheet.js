// One sheet: its form and its page. A new one's choices are in the address, and an entry's are kept in the campaign.

import { addressOf, go, stateAt } from "./address.js";
import { download, json, onlyTheNewest, patiently, Refused, save } from "./api.js";
import { campaign, onChange } from "./campaign.js";
import { command } from "./command.js";
import { button, el, section, toast } from "./dom.js";
import { entry } from "./entry.js";
import { bytesOf } from "./files.js";
import { folded, form, withValue } from "./form.js";
import { keepPaper, usualPaper } from "./kept.js";
import { decoded } from "./pictures.js";
import { rolling } from "./rolling.js";
import { stage } from "./stage.js";

const TYPING = 220; // milliseconds of quiet before the page is set again
const PLACES = { paper: "stage", seed: "shared", landscape: "shared", title: "own", dpi: "finish" };
const DPI = { key: "dpi", label: "Dots per inch", help: "How fine a PNG is.", control: "number", usual: "150" };

export function sheetView(declared, sheet, leaving) {
  let state, previewed, typedIn, inPack;
  const newest = onlyTheNewest(leaving);
  const order = () => ({ sheet: sheet.name, values: state.values, ...state.view });
  const lasting = () =>
    Object.fromEntries(
      Object.entries(state.values).filter(
        ([key]) => !sheet.fields.some((one) => one.key === key && one.group === "finish"),
      ),
    );
  const places = () =>
    json("survey", {
      ...order(),
      values: sheet.isOfAWorld ? state.values : {},
      sheet: sheet.isOfAWorld ? sheet.name : "map",
    });

  const fields = form([...sheet.fields, DPI], changed, { sheet: sheet.name, mostBytes: declared.mostBytes });
  const showing = stage({
    view: (view) => move({ view: { ...state.view, ...view } }),
    download: () => download("download", order()),
    add,
    paper: fields.elements(({ key }) => key === "paper"),
  });
  const rolls = rolling(sheet, leaving, {
    order,
    size: () => previewed?.size,
    set: (values) => (move({ values }), showValues()),
  });
  const line = command(declared.shell);
  const showValues = () =>
    fields.show({ paper: campaign.head.paper, ...state.values, dpi: state.view.dpi || undefined });

  /** Typing on in one field is one step of the browser's history. An entry has Undo instead. */
  function move(changes, typing) {
    state = { ...state, ...changes };
    const replacing = inPack || (typing && typedIn === typing);
    typedIn = typing;
    history[replacing ? "replaceState" : "pushState"](null, "", addressOf(inPack ? { ...state, values: {} } : state));
    if (inPack && changes.values) campaign.soon(inPack.key, keep, typing ? undefined : 0);
    refresh(typing ? TYPING : 0);
  }

  async function keep() {
    try {
      await inPack.keep(lasting());
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // The preview shows what is wrong with this entry, but not with another that it would spoil.
      const others = error.mistakes.filter((one) => one.entry && one.entry !== inPack.key);
      if (others.length) toast(others.map((one) => `${campaign.row(one.entry).title}: ${one.text}`).join(" "));
    }
  }

  function changed(key, value, typing) {
    if (key === DPI.key) return move({ view: { ...state.view, dpi: value ?? "" } }, key);
    if (key === "paper") keepPaper(value);
    let next = withValue(state.values, key, value);
    if (Array.isArray(value) && !state.values[key]) {
      for (const sample of sheet.samples) next = withValue(next, sample, undefined);
      fields.show(next, sheet.samples);
    }
    if (key === rolls.stepKey) return rolls.again(next);
    // A kind is for one that stands alone.
    if (["kind", "people", "water"].includes(key) && value && sheet.name !== "prop") {
      next = withValue(withValue(next, "place", undefined), "site", undefined);
      if (!typing) fields.show(next, ["place", "site"]);
    }
    move({ values: next }, typing && key);
  }

  async function add() {
    if (inPack) return go("/pack");
    const values = lasting();
    const { entry: key } = await campaign.change(`adding ${sheet.label}`, { do: "add", sheet: sheet.name, values });
    [inPack, state.view.entry] = [entry(key, values), key];
    campaign.soon(key, keep, 0); // whatever was typed meanwhile
    if (leaving.aborted) return;
    toast(`${previewed.title} is in your pack. From now on, changes here are kept as you make them.`);
    history.replaceState(null, "", addressOf({ ...state, values: {} }));
    await arrive();
  }

  function filesNeeded() {
    const links = Object.entries(previewed.files).flatMap(([key, names]) =>
      (state.values[key] ?? []).map((file, at) => [
        " ",
        button(".quiet", () => save(new Blob([bytesOf(file)]), names[at]), names[at]),
      ]),
    );
    return links.length > 0 && ["First save this in the same folder:", links];
  }

  function refresh(pause) {
    showing.wait();
    newest(async (signal) => {
      if (sheet.fields.some(({ control }) => control === "place"))
        places().then(
          (found) => fields.offer(found.places),
          () => {},
        );
      try {
        const next = await json("preview", order(), signal);
        const image = await decoded(new Blob([next.svg], { type: "image/svg+xml" }));
        if (signal.aborted) return URL.revokeObjectURL(image.src);
        previewed = next;
        showing.show(previewed, image, fields.note(previewed.warnings, "warning"));
        line.show(previewed.command, filesNeeded());
        dpi.hidden = previewed.format !== "png" || previewed.fixedDpi;
        rolls.show(previewed, image, typedIn === "seed");
      } catch (error) {
        if (signal.aborted || !(error instanceof Refused)) throw error;
        const marked = [...sheet.fields, DPI].filter(({ key }) => error.mistakes.some(({ field }) => field === key));
        if (marked.includes(DPI)) dpi.hidden = false;
        showing.refuse(
          fields.note(error.mistakes, "mistake"),
          marked.map(({ label }) => `“${label}”`),
          state.view.for,
        );
      }
    }, pause);
  }

  function startingValues() {
    const own = Object.fromEntries(sheet.samples.map((key) => [key, true]));
    const start = { town: "place", dungeon: "site" }[sheet.name];
    return start ? { ...own, [start]: "start" } : own;
  }

  async function arrive() {
    const arrived = stateAt(sheet, location.search);
    const own = campaign.row(arrived.view.entry) && entry(arrived.view.entry);
    if (own) arrived.values = (await own.load()).values;
    else {
      if (!location.search) arrived.values = startingValues();
      if (usualPaper() && usualPaper() !== campaign.head.paper) arrived.values.paper ??= usualPaper();
      arrived.view.entry = "";
    }
    if (leaving.aborted) return;
    [state, inPack, typedIn] = [arrived, own, undefined];
    showValues();
    showing.adding.textContent = inPack ? "See it in the pack" : "Add to pack";
    element.inert = false;
    refresh();
  }

  const where = ({ key, group, control, main }) =>
    main ? "yours" : control === "steps" && group !== "world" ? "roll" : (PLACES[key] ?? group);
  const placed = (place) => fields.elements((field) => where(field) === place);
  const [dpi] = fields.elements(({ key }) => key === DPI.key);
  dpi.hidden = true;
  const world =
    placed("world").length > 0 &&
    folded(
      "The world",
      el("p.help", {}, "These come from the campaign’s map, unless you give them here."),
      placed("world"),
    );
  const options = el(
    "div.options",
    {},
    placed("main").length > 0 && section("", "Main choices", el("div.fields", {}, placed("main"))),
    folded("More choices", placed("own"), placed("shared")),
    world,
    folded("For a screen or a print shop", placed("finish")),
  );
  const top = el("header.title", {}, el("h1", {}, sheet.label), el("p.hook", {}, sheet.summary));
  const pasting = placed("yours").length > 0 && section(".yours", "Your own words", placed("yours"));
  const bench = el(
    "div.bench",
    {},
    top,
    rolls.element(placed("roll")),
    showing.element,
    pasting,
    options,
    line.element,
  );
  const element = el("div.sheet", { inert: true }, bench);
  onChange(leaving, (elsewhere) => elsewhere && state && (inPack ? arrive() : refresh()));
  return { element, title: sheet.label, arrive };
}
