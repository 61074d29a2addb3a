// The ruleset's rulings as a form. Each is saved as it is changed, and only its own field is ever redrawn.

import { folding } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { keyed, showFaults } from "../../lib/faults.js";
import { tell } from "../../lib/notices.js";
import { fold, label } from "../../lib/words.js";
import { optionField } from "../../trip/options.js";

function setRuling(file, name, value) {
  const others = Object.entries(file.rules.settings ?? {}).filter(([key]) => fold(key) !== fold(name));
  file.rules.settings = Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
  if (!Object.keys(file.rules.settings).length) delete file.rules.settings;
}

const notSaved = (name, why) => `The house rule "${name}" was not saved. ${why}`;

function rulingField(editor, parts, name) {
  const set = async (value) => {
    try {
      await editor.apply(`House rule: ${label(name)}`, (file) => setRuling(file, name, value));
    } catch (error) {
      if (!error.isRefusal) throw error;
      // Whatever key the rules trip over, it is this field that has just been changed.
      const text = error.faults[0]?.text ?? error.message;
      if (part.isConnected) showFaults(part, { faults: [{ at: [], text }] });
      else tell(notSaved(label(name), text), { fault: true });
    }
  };
  const part = parts.add(
    () => editor.desk.rules.rulings.find((ruling) => ruling.name === name),
    (ruling) => ruling && keyed([], optionField(ruling, ruling.value, set)),
  );
  part.dataset.ruling = label(name);
  return part;
}

export function houseRules(editor, parts, life) {
  const summary = () => {
    const changed = editor.desk.rules.house_rules.length;
    return changed ? `${changed} changed` : "As written";
  };
  const section = parts.add(
    () => editor.desk.rules.rulings.map(({ name }) => name),
    (names) =>
      folding(
        "House rules",
        parts.add(summary, String, h("span")),
        names.map((name) => rulingField(editor, parts, name)),
      ),
  );
  life.addEventListener("abort", () => {
    const faults = [...section.querySelectorAll(".field-fault")];
    const line = (fault) => notSaved(fault.closest("[data-ruling]").dataset.ruling, fault.textContent);
    if (faults.length) tell(faults.map(line).join("\n"), { fault: true });
  });
  return section;
}
