// Labelled controls. Each takes its value and a function to call with a new one; empty is `undefined`.

import { fill, h, uniqueId } from "./dom.js";
import { checked } from "./faults.js";
import { icon } from "./icons.js";
import { label } from "./words.js";

export function button(text, onclick, { symbol, kind, ...rest } = {}) {
  const attributes = { type: "button", "data-key": text, onclick, ...rest };
  return h(kind ? `button.${kind}` : "button", attributes, symbol && icon(symbol), text);
}

export function iconButton(symbol, name, onclick, rest) {
  const attributes = { type: "button", "aria-label": name, title: name, "data-key": name, onclick, ...rest };
  return h("button.bare", attributes, icon(symbol));
}

/** `take` is given each file that is picked, as an argument. */
export function filePicker(text, take, rest) {
  const onchange = () => input.files.length && take(...input.files);
  const input = h("input", { type: "file", hidden: true, "aria-label": text, onchange, ...rest });
  const open = () => {
    input.value = "";
    input.click();
  };
  return [button(text, open, { symbol: "upload" }), input];
}

export function field(name, control, hint) {
  control.id ||= uniqueId();
  control.dataset.key ??= name;
  const note = hint && h("small", { id: uniqueId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h(".field", h("label", { for: control.id }, name), control, note);
}

export function numberField(name, value, set, { hint, ...rest } = {}) {
  const onchange = ({ target }) => {
    if (checked(target)) set(target.value === "" ? undefined : target.valueAsNumber);
  };
  return field(name, h("input", { type: "number", min: 0, value: value ?? "", onchange, ...rest }), hint);
}

export function textField(name, value, set, { hint, ...rest } = {}) {
  const onchange = ({ target }) => set(target.value.trim() || undefined);
  return field(
    name,
    h("input", { type: "text", autocomplete: "off", value: value ?? "", onchange, ...rest }),
    hint,
  );
}

export function timeField(name, value, set) {
  return field(
    name,
    h("input", { type: "time", value, onchange: ({ target }) => set(target.value || undefined) }),
  );
}

function pairs(choices) {
  return choices.map((choice) => (Array.isArray(choice) ? choice : [choice, label(choice)]));
}

/** Choices are values, or pairs of a value and what to call it. */
export function select(value, choices, set, rest) {
  const options = pairs(choices);
  return h(
    "select",
    { onchange: ({ target }) => set(options[target.selectedIndex][0]), ...rest },
    options.map(([choice, name]) => h("option", { selected: choice === value }, name)),
  );
}

export function selectField(name, value, choices, set, { hint, ...rest } = {}) {
  return field(name, select(value, choices, set, rest), hint);
}

export function checkField(name, isOn, set, hint) {
  const onchange = ({ target }) => set(target.checked);
  const box = h("input", { type: "checkbox", checked: Boolean(isOn), "data-key": name, onchange });
  return h("label.check", box, h("span", name, hint && h("small", hint)));
}

function chipGroup(name, type, choices, isOn, toggle) {
  const group = uniqueId();
  const chip = ([choice, text, title]) => {
    const onchange = ({ target }) => toggle(choice, target.checked);
    const input = h("input", {
      type,
      name: group,
      checked: isOn(choice),
      "data-key": `${name} ${choice}`,
      onchange,
    });
    return h("label.chip", { title }, input, h("span", text));
  };
  return h("fieldset", h("legend", name), h(".chips", pairs(choices).map(chip)));
}

export function oneOf(name, value, choices, set) {
  return chipGroup(name, "radio", choices, (choice) => choice === value, set);
}

export function someOf(name, values, choices, set) {
  const chosen = new Set(values);
  const toggle = (choice, on) => {
    chosen[on ? "add" : "delete"](choice);
    set([...chosen]);
  };
  return choices.length > 0 && chipGroup(name, "checkbox", choices, (choice) => chosen.has(choice), toggle);
}

export function removable(text, remove) {
  return h("li.removable", h("span", text), iconButton("close", `Remove ${text}`, remove));
}

const opened = new Set();

/** A section that folds away, and remembers whether it was open when it is built again. */
export function folding(title, summary, ...body) {
  const onclick = () => opened[section.open ? "delete" : "add"](title);
  const heading = h("summary", { "data-key": title, onclick }, h("b", title), h("span", summary));
  const section = h("details.folding", { open: opened.has(title) }, heading, h(".stack", body));
  return section;
}

export function table(caption, headings, rows) {
  const line = ([first, ...rest]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", cell)),
    );
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  return h(
    ".scrolls",
    { tabindex: 0, role: "group", "aria-label": caption },
    h("table", head, h("tbody", rows.map(line))),
  );
}

/** Tabs with arrow keys. `choose` is called with the name of the one picked. */
export function tabs(name, choices, current, choose) {
  const list = h(".tabs", { role: "tablist", "aria-label": name });
  const show = (shown) => {
    const pick = (key) => {
      show(key);
      list.querySelector("[aria-selected=true]").focus();
      choose(key);
    };
    const tab = ([key, text, symbol], index) => {
      const onkeydown = (event) => {
        const move = { ArrowRight: 1, ArrowLeft: choices.length - 1 }[event.key];
        if (move) pick(choices[(index + move) % choices.length][0]);
      };
      const state = { role: "tab", "aria-selected": key === shown, tabindex: key === shown ? 0 : -1 };
      return button(text, () => pick(key), { symbol, onkeydown, "data-key": `tab ${key}`, ...state });
    };
    fill(list, choices.map(tab));
  };
  show(current);
  return list;
}

export function emptyState(symbol, title, text) {
  return h(".empty", icon(symbol), h("h2", title), h("p", text));
}

export function facts(entries) {
  return h(
    "dl.facts",
    entries.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}
