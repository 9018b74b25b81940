// What this browser remembers. Nothing of the campaign is among it.

/** The paper that was last chosen on any sheet. */
export const usualPaper = () => localStorage.getItem("paper");
export const keepPaper = (name) => (name ? localStorage.setItem("paper", name) : localStorage.removeItem("paper"));

export function recall(key, usual) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? usual;
  } catch {
    return usual;
  }
}

/** Whether there was room. The oldest drafts of pasted text make way if need be. */
export function keep(key, value) {
  const drafts = recall("drafts", []);
  for (;;) {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      if (!drafts.length) return false;
      sessionStorage.removeItem(drafts.shift());
      sessionStorage.setItem("drafts", JSON.stringify(drafts));
    }
  }
}

// A file is too long for the address, which holds a mark for it instead.
const marks = new WeakMap();
const files = new Map();
const MOST_IN_MEMORY = 40;

export function markFor(file) {
  if (!marks.has(file)) {
    const mark = crypto.randomUUID().slice(0, 8);
    marks.set(file, mark);
    files.set(mark, file);
    if (files.size > MOST_IN_MEMORY) files.delete(files.keys().next().value);
    if (keep(`file-${mark}`, file)) keep("drafts", [...recall("drafts", []), `file-${mark}`]);
  }
  return marks.get(file);
}

export function fileAt(mark) {
  const file = files.get(mark) ?? recall(`file-${mark}`);
  if (file) marks.set(file, mark);
  return file;
}
