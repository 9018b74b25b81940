// Requests to the studio's server.

import { el, toast } from "./dom.js";

export class Refused extends Error {
  constructor(mistakes, status, conflicts) {
    super(mistakes.map((mistake) => mistake.text).join(" "));
    Object.assign(this, { mistakes, status, conflicts });
  }
}

export async function call(path, body, signal) {
  const posting = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const sending = body instanceof Blob ? { method: "PUT", body } : posting;
  const response = await fetch(`/api/${path}`, { ...sending, signal }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Refused([{ text: "The studio has been closed. Start it again, and then go on here." }], 0);
  });
  if (response.ok) return response;
  const said = await response
    .json()
    .catch(() => ({ mistakes: [{ text: "That is too much to send. Use fewer files." }] }));
  throw new Refused(said.mistakes, response.status, said.conflicts);
}

export const json = async (...request) => (await call(...request)).json();

export function save(blob, name) {
  const link = el("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(path, body) {
  const response = await call(path, body);
  save(await response.blob(), /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))[1]);
}

/** A click's handler that shows its button as busy, and says what went wrong. */
export const patiently = (work) => async (event) => {
  const clicked = event.currentTarget;
  if (clicked.ariaBusy === "true") return;
  clicked.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    toast(error.message);
  } finally {
    clicked.ariaBusy = null;
  }
};

/** Runs work after a pause, and calls off the work before it. Work must check its signal before it shows anything. */
export function onlyTheNewest(leaving) {
  let current;
  leaving.addEventListener("abort", () => current?.abort());
  return (work, pause = 0) => {
    current?.abort();
    if (leaving.aborted) return;
    const { signal } = (current = new AbortController());
    const attempt = () => signal.aborted || work(signal).catch((error) => signal.aborted || Promise.reject(error));
    setTimeout(attempt, pause);
  };
}

const seeds = [];
export async function freshSeed() {
  if (!seeds.length) seeds.push(...(await json("seeds")));
  return seeds.pop();
}
