// An answer that belongs to what a form asks now. Once the form changes, nothing can be done with the old one.

import { answering } from "../lib/answers.js";
import { Refusal } from "../lib/api.js";
import { checked } from "../lib/faults.js";

function requireValid(form) {
  const control = form.querySelector("input:invalid");
  if (!control) return;
  const name = control.labels[0]?.textContent ?? control.ariaLabel;
  throw new Refusal(`${name} cannot be ${control.value || "what is typed there"}. Put that right to go on.`);
}

/** Returns a function that fills `panel` with what `work(signal)` gives, unless a field of `form` is at fault. */
export function answersTo(form, panel, life, work, onRefusal) {
  const show = answering(panel, life, onRefusal, form);
  let wasValid = true;
  const ask = () =>
    show((signal) => {
      wasValid = !form.querySelector("input:invalid");
      requireValid(form);
      return work(signal);
    });
  const holdBack = (event) => panel.hasAttribute("aria-busy") && event.stopPropagation();
  panel.classList.add("answer");
  panel.addEventListener("click", holdBack, { capture: true, signal: life });
  // A value that its field refuses never reaches the request, so nothing else would withdraw the answer.
  form.addEventListener("invalid", ask, { capture: true, signal: life });
  // Letters in an empty number field leave its value empty, so typing or deleting them fires no change.
  const left = ({ target }) =>
    target.type === "number" && target.value === "" && checked(target) && !wasValid && ask();
  form.addEventListener("focusout", left, { signal: life });
  return ask;
}
