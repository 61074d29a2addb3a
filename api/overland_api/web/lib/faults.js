// What is wrong with a value, shown at the field that holds it until that field is changed.

import { h, uniqueId } from "./dom.js";
import { label } from "./words.js";

const CONTROLS = "input, select, textarea";
/** For each element that is marked, the function that takes its mark away. */
const marks = new WeakMap();

/**
 * Says which value of the request an element holds: `keyed(["party", "size"], numberField(...))`.
 * Keys nest, so a group that is keyed `["party"]` may hold a field that is keyed `["size"]`.
 * An element may be keyed more than once, and "*" stands for any key.
 */
export function keyed(keys, element) {
  if (element) element.dataset.holds = JSON.stringify([...ownKeys(element), keys]);
  return element;
}

const ownKeys = (element) => JSON.parse(element.dataset.holds ?? "[]");

function pathsOf(element) {
  const outer = element.parentElement?.closest("[data-holds]");
  const starts = outer ? pathsOf(outer) : [[]];
  return starts.flatMap((start) => ownKeys(element).map((keys) => [...start, ...keys]));
}

/** The field whose keys go furthest along `at`. A group of keyed fields is not itself a field. */
function holderOf(form, at) {
  const leadsThere = (path) =>
    path.length <= at.length && path.every((key, depth) => key === "*" || key === at[depth]);
  const found = [...form.querySelectorAll("[data-holds]:not(:has([data-holds]))")].flatMap((element) =>
    pathsOf(element)
      .filter(leadsThere)
      .map((path) => [path.length, element]),
  );
  return found.sort(([one], [other]) => other - one)[0]?.[1];
}

const controlIn = (element) => (element.matches(CONTROLS) ? element : element.querySelector(CONTROLS));

function labelOf(element) {
  const control = controlIn(element);
  const own = element.querySelector("legend") ?? control?.labels[0];
  return control?.getAttribute("aria-label") ?? (own?.querySelector("span")?.firstChild ?? own)?.textContent;
}

function mark(element, text, kind) {
  marks.get(element)?.();
  const control = controlIn(element) ?? element;
  const note = h("small.field-fault", { id: uniqueId(), role: "alert" }, text);
  const mended = new AbortController();
  const clear = () => {
    mended.abort();
    note.remove();
    for (const name of ["aria-invalid", "aria-errormessage"]) control.removeAttribute(name);
    delete element.dataset.faulty;
  };
  marks.set(element, clear);
  element.dataset.faulty = kind;
  element.addEventListener("input", clear, { signal: mended.signal });
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", note.id);
  // A row lays its children side by side, so there the note goes under the whole row.
  if (element.matches(".field, fieldset")) element.append(note);
  else (element.closest(".row, .stop, .list > li") ?? element).after(note);
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details"))
    fold.open = true;
}

/** Takes away what `showFaults` marked. What the page itself found wrong stays until it is mended. */
export function clearFaults(form) {
  for (const element of form.querySelectorAll("[data-faulty=refused]")) marks.get(element)();
}

/** Faults where there is no form to show them in. Each is named by its last key. */
export function inWords(faults) {
  const line = ({ at, text, name = at.findLast((key) => typeof key === "string") }) =>
    name ? `${label(name)}: ${text}` : text;
  return [...new Set(faults.map(line))].join("\n");
}

/** Marks a refusal's faults in `form`. `summary` tells them all, and `rest` those that have no field. */
export function showFaults(form, { faults, message }) {
  clearFaults(form);
  const placed = faults.map((fault) => {
    const holder = holderOf(form, fault.at);
    if (holder) mark(holder, fault.text, "refused");
    return { ...fault, holder, name: holder && labelOf(holder) };
  });
  if (!placed.length) return { summary: message, rest: message };
  return { summary: inWords(placed), rest: inWords(placed.filter(({ holder }) => !holder)) };
}

function complaint({ validity, min, max, step, validationMessage }) {
  if (validity.valueMissing) return "Fill this in.";
  if (validity.rangeUnderflow) return `Enter ${Number(min).toLocaleString("en")} or more.`;
  if (validity.rangeOverflow) return `Enter ${Number(max).toLocaleString("en")} or less.`;
  if (validity.stepMismatch && Number(step || 1) === 1) return "Enter a whole number.";
  return validationMessage;
}

/** Whether a control keeps to its own limits. One that does not is marked, and fires `invalid`. */
export function checked(control) {
  if (control.checkValidity() || !control.matches(CONTROLS)) return true;
  mark(control.closest(".field") ?? control, complaint(control), "typed");
  return false;
}
