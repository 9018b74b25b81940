// The world as a map to click.

import { json, onlyTheNewest, Refused } from "./api.js";
import { campaign, onChange } from "./campaign.js";
import { button, el, fill, named, section, segments } from "./dom.js";
import { said } from "./form.js";
import { decoded } from "./pictures.js";
import { changeWorld, placePanel, spotPanel } from "./places.js";
import { addressFor } from "./rows.js";

export function worldView(declared, leaving) {
  const newest = onlyTheNewest(leaving);
  let world, chosen, moving;
  let edition = "gm";
  const editions = segments("Edition", { gm: "GM’s", players: "Players’" }, (value) => ((edition = value), refresh()));
  const [picture, pins, panel, list] = [el("div.picture"), el("div.pins"), el("div.panel"), el("div.places")];
  const [title, trouble, land] = [
    el("h1", {}, "The World"),
    el("div.trouble", { role: "alert" }),
    el("a.button", {}, "Change the land"),
  ];
  const chart = el("div.chart", {}, picture, pins);
  const stage = el(
    "section.stage",
    { "aria-label": "Preview", "aria-busy": "true" },
    el("div.bar", {}, editions.element, land),
    trouble,
    chart,
  );

  function pin(classes, [x, y], onclick) {
    const made = button(`.pin${classes}`, onclick);
    [made.style.left, made.style.top] = [`${(100 * x) / world.size[0]}%`, `${(100 * y) / world.size[1]}%`];
    return made;
  }

  function choose(next) {
    [chosen, moving] = [next, false];
    show();
    panel.scrollIntoView({ block: "nearest" });
  }

  chart.onclick = async (event) => {
    if (!world || event.target.closest(".pin")) return;
    const { left, top, width, height } = chart.getBoundingClientRect();
    const at = [((event.clientX - left) / width) * world.size[0], ((event.clientY - top) / height) * world.size[1]].map(
      (x) => Number(x.toFixed(1)),
    );
    const place = world.places.find(({ id }) => id === chosen?.id);
    if (!moving) return choose({ at });
    moving = false;
    chart.classList.remove("moving");
    await changeWorld(`moving ${place.name}`, "move", place, at.join());
  };

  /** The panel can be `spared`, so as not to be taken from under someone who is typing in it. */
  function show(spared) {
    const place = world.places.find(({ id }) => id === chosen?.id);
    const shown = world.places.filter(({ number, revealed }) => edition === "gm" || !number || revealed);
    title.textContent = world.name;
    chart.classList.toggle("moving", Boolean(moving));
    fill(
      pins,
      shown.map((one) =>
        named(
          one.name,
          pin(one === place ? ".chosen" : "", one.at, () => choose(one)),
        ),
      ),
      chosen && !chosen.id && pin(".chosen", chosen.at),
    );
    const move = () => ((moving = !moving), show());
    const hint = el("p.aside", {}, "Click a place to open it, rename it or move it. Click open country to add one.");
    const field = panel.querySelector("textarea:focus, input[type='text']:focus");
    if (spared && field && field.value !== place?.name) {
      if (place) panel.querySelector("h2").textContent = place.name;
    } else
      fill(
        panel,
        place
          ? placePanel(place, world, moving, move)
          : chosen && !chosen.id
            ? spotPanel(chosen.at, declared.kinds, (id) => choose({ id }))
            : hint,
      );
    fill(
      list,
      Object.entries(declared.kinds).map(([heading, kinds]) => {
        const some = world.places.filter(({ kind }) => kinds.includes(kind));
        const items = some.map((one) =>
          el(
            "li",
            {},
            button(".quiet", () => choose(one), one.number ? `${one.number}. ${one.name}` : one.name),
          ),
        );
        return some.length > 0 && section("", heading, el("ul", {}, items));
      }),
    );
  }

  function refresh(elsewhere) {
    const row =
      campaign.rows.find(({ key }) => key === "map") ??
      campaign.rows.find(({ kind, name }) => kind === "sheet" && name === "map");
    land.href = row ? addressFor(row) : "/sheet/map";
    stage.ariaBusy = "true";
    editions.show(edition);
    newest(async (signal) => {
      try {
        const own = row ? (await json("campaign/entry", { entry: row.key }, signal)).values : {};
        const { tile, px_per_cell: cells, log, browse, landscape, ...values } = own;
        const order = {
          sheet: "map",
          entry: row?.key ?? "",
          for: edition,
          values: { ...values, bare: true, paper: "a4" },
        };
        const found = await json("survey", order, signal);
        const image = await decoded(new Blob([(await json("preview", order, signal)).svg], { type: "image/svg+xml" }));
        if (signal.aborted) return;
        world = found;
        image.alt = `A map of ${world.name}`;
        chart.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
        if (picture.firstChild) URL.revokeObjectURL(picture.firstChild.src);
        fill(picture, image);
        fill(trouble);
        show(!elsewhere || campaign.busy);
      } catch (error) {
        if (signal.aborted || !(error instanceof Refused)) throw error;
        fill(trouble, said(error.mistakes, "mistake"));
      }
      stage.ariaBusy = "false";
    });
  }
  onChange(leaving, refresh);
  const top = el(
    "header.title",
    {},
    title,
    el("p.hook", {}, "Every sheet of this campaign follows what you change here."),
  );
  return {
    element: el("div.world", {}, top, el("div.bench", {}, stage, panel, list)),
    title: "The world",
    arrive: refresh,
  };
}
