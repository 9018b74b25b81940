// The command that makes the same file.

import { button, el, fill, toast } from "./dom.js";

export function command(shell) {
  const code = el("code");
  const needs = el("p.help");
  async function copy() {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      toast("Copied.");
    } catch {
      toast("It is selected. Copy it with the keyboard.");
    }
  }
  const help = el("p.help", {}, `Typed in ${shell}, this makes the very same file.`);
  const element = el(
    "details.command",
    {},
    el("summary", {}, el("h2", {}, "As a command")),
    code,
    help,
    needs,
    button(".small", copy, "Copy the command"),
  );
  function show(line, ...needed) {
    element.hidden = !line;
    // Word by word, so that no line breaks after a flag's hyphens.
    fill(
      code,
      line.split(/( )/).map((word) => (word.startsWith("-") && word.length < 24 ? el("span", {}, word) : word)),
    );
    fill(needs, ...needed);
  }
  return { element, show };
}
