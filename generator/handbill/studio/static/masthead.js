// The campaign's name, whether all of it is kept, and undo.

import { patiently } from "./api.js";
import { campaign } from "./campaign.js";
import { button, el, fill, named, toast } from "./dom.js";

export function masthead() {
  const title = el("a", { href: "/campaigns" });
  const state = el("span.help");
  const step = (redo) => async () => {
    const label = redo ? campaign.toRedo : campaign.toUndo;
    await campaign.undo(redo);
    toast(`${redo ? "Done again" : "Undone"}: ${label}.`);
  };
  const [undo, redo] = [false, true].map((again) => button(".small", patiently(step(again)), again ? "Redo" : "Undo"));
  fill(document.getElementById("keeping"), title, state, undo, redo);

  function show() {
    title.textContent = campaign.head.title || (campaign.onDisk ? "Your campaign" : "No campaign yet");
    title.title = `${campaign.path}. Click to open another.`;
    const kept = campaign.onDisk ? "All is kept." : "";
    state.textContent = campaign.busy ? "Keeping…" : campaign.refused ? "The last change was not kept." : kept;
    [undo.disabled, redo.hidden] = [!campaign.toUndo, !campaign.toRedo];
    named(`Undo ${campaign.toUndo}`.trim(), undo);
    named(`Redo ${campaign.toRedo}`, redo);
    document.getElementById("count").textContent = campaign.rows.length || "";
  }
  addEventListener("keeping", show);
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (isUndo && !event.target.matches("input[type='text'], input[type='search'], textarea"))
      (event.shiftKey ? redo : undo).click();
  });
  show();
}
