// One entry's values, kept in step with the campaign: only those that differ are sent.

import { json } from "./api.js";
import { campaign } from "./campaign.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function entry(key, kept = {}) {
  let latest;
  return {
    key,
    /** With all that has been typed, even while it was being fetched. */
    async load() {
      let found, version;
      do {
        await campaign.settled();
        version = campaign.version;
        found = await json("campaign/entry", { entry: key });
      } while (campaign.busy || version !== campaign.version);
      kept = found.values;
      return found;
    },
    /** Rejects if the campaign would not build with them. */
    async keep(values) {
      const keys = Object.keys({ ...kept, ...values }).filter((name) => !same(kept[name], values[name]));
      if (!keys.length) return;
      const changes = Object.fromEntries(keys.map((name) => [name, values[name] ?? null]));
      const label = `the “${keys.join("” and “").replaceAll("_", " ").replace("again", "roll")}” of ${campaign.row(key)?.title ?? key}`;
      // Until the reply, these are in doubt, and so differ from any value.
      kept = { ...kept, ...Object.fromEntries(keys.map((name) => [name, null])) };
      latest = values;
      await campaign.change(label, { do: "change", entry: key, values: changes });
      if (latest === values) kept = values;
    },
  };
}
