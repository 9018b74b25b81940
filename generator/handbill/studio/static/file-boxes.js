// The control for files: paste one, drop one, or choose one. Text can be mended where it lies.

import { json, patiently } from "./api.js";
import { button, dropped, el, fill, picker, toast } from "./dom.js";
import { fromBytes, fromText, textOf } from "./files.js";
import { lined } from "./lined.js";

// A browser adds " (1)" to a second download, and the server keeps only a name's words.
const same = (...names) =>
  new Set(names.map((name) => name.toLowerCase().replace(/ ?\(\d+\)|[^\p{L}\p{N}]/gu, ""))).size === 1;

export function fileBoxes(field, changed, { sheet, mostBytes }) {
  const blank = { name: `My ${field.main ? sheet : field.key}`, content: "" }; // it may become a title
  let open = [];
  const list = el("div");
  const filled = () => open.filter(({ file }) => file.content);
  const tell = (typing) => changed(filled().length ? filled().map(({ file }) => file) : undefined, typing);

  function fileBox(file) {
    const one = { file };
    const text = textOf(file);
    const update = (changes) => {
      one.file = { ...one.file, ...changes };
      tell(true);
    };
    const name = el("input", { type: "text", value: file.name, oninput: () => update({ name: name.value }) });
    const remove = button(
      ".quiet",
      () => {
        set(open.filter((other) => other !== one));
        choose.focus();
        tell();
      },
      "Clear",
    );
    const about = { placeholder: "Paste here, or drop a file.", "aria-label": `${field.label}: paste here` };
    one.editor = text === null ? null : lined(text, about, (typed) => update(fromText(one.file.name, typed)));
    const body =
      one.editor?.element ?? el("p.aside", {}, "A workbook. To change it, use your spreadsheet and drop it again.");
    one.element = el("div.file-box", {}, el("div.pair", {}, el("label", {}, "Named", name), remove), body);
    return one;
  }

  function set(boxes) {
    open = boxes.length || !field.main ? boxes : [fileBox(blank)];
    fill(
      list,
      open.map(({ element }) => element),
    );
    paste.hidden = open.length > 0 && !field.several;
    paste.textContent = open.length ? "Paste another" : "Paste";
  }

  /** One that has the name of another takes its place. */
  function add(files) {
    const boxes = filled().map((one) => ({ one, instead: files.find(({ name }) => same(name, one.file.name)) }));
    const fresh = files.filter((file) => !boxes.some(({ instead }) => instead === file));
    const kept = boxes.map(({ one, instead }) => (instead ? fileBox({ ...instead, name: one.file.name }) : one));
    if (!field.several && files.length > 1) toast(`This takes one file, so only ${files[0].name} is used.`);
    set(field.several ? [...kept, ...fresh.map(fileBox)] : [fileBox(files[0])]);
    tell();
  }

  async function take(chosen) {
    const large = chosen.find(({ size }) => size > mostBytes);
    if (large) return toast(`${large.name} is over ${mostBytes / 1e6} MB. Split it in two.`);
    try {
      const read = async (file) => fromBytes(file.name, new Uint8Array(await file.arrayBuffer()));
      const files = await Promise.all(chosen.map(read));
      const empty = files.filter(({ content }) => !content).map(({ name }) => name);
      if (empty.length < files.length) add(files.filter(({ content }) => content));
      if (empty.length) toast(`There is nothing in ${empty.join(" or ")}.`);
    } catch {
      toast("That cannot be read. Drop a file, rather than a folder.");
    }
  }

  const picking = picker(take, field.several);
  const choose = button(".small", picking.open, "Choose a file");
  const paste = button(".small", () => {
    set([...filled(), fileBox(blank)]);
    open.at(-1).editor.area.focus();
  });
  const builtIn =
    field.key === "tables" &&
    button(
      ".small",
      patiently(async () => add([await json(`tables/${sheet}`)])),
      "Edit the built-in ones",
    );
  const element = el(
    "div.file-boxes",
    { role: "group" },
    list,
    el("div.chips", {}, builtIn, paste, choose, picking.input),
  );
  dropped(element, take);

  function note(notes, kind) {
    const beside = (one) => one.lines?.length && filled()[one.file]?.editor;
    for (const one of open)
      one.editor?.note(
        notes.filter((found) => beside(found) === one.editor),
        kind,
      );
    const placed = (one) => (one.lines?.length ? { text: `Row ${one.lines.join(" and ")}. ${one.text}` } : one);
    return notes.filter((one) => !beside(one)).map(placed);
  }
  return { element, note, show: (files = []) => set(files.map(fileBox)) };
}
