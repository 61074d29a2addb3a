// Short messages over the page, and questions in a dialog.

import { fill, h, uniqueId } from "./dom.js";
import { checked, clearFaults, showFaults } from "./faults.js";
import { icon } from "./icons.js";

const DOUBLE_CLICK_MILLISECONDS = 500;
let timer;

export function tell(text, { fault = false } = {}) {
  const shelf = document.getElementById("notices");
  const close = h(
    "button.bare",
    { type: "button", "aria-label": "Dismiss", onclick: () => fill(shelf) },
    icon("close"),
  );
  fill(shelf, h(fault ? ".notice.fault" : ".notice", h("span", text), close));
  clearTimeout(timer);
  if (!fault) timer = setTimeout(() => fill(shelf), 5000);
}

/** Wrap an action so that a refusal is told to the user. Other errors are bugs, and stay errors. */
export function telling(action) {
  return async (...values) => {
    try {
      return await action(...values);
    } catch (error) {
      if (error.name === "AbortError") return;
      if (!error.isRefusal) throw error;
      tell(error.message, { fault: true });
    }
  };
}

/** A refusal as a paragraph. With a `form`, its faults are also marked there, and named by their labels. */
export function refusal(error, form) {
  if (!error.isRefusal) throw error;
  return h("p.fault", { role: "alert" }, form ? showFaults(form, error).summary : error.message);
}

/** A dialog's button closes it, so the rest of a double click would land on whatever was beneath. */
function ignoreSecondClick({ clientX, clientY }) {
  const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK_MILLISECONDS) };
  const onPress = (event) => {
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < 5) event.stopPropagation();
  };
  const onClick = (event) => {
    if (event.detail < 2) return;
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("pointerdown", onPress, options);
  addEventListener("click", onClick, options);
}

/**
 * A modal form. It stays open if `submit` is refused, with each fault at its `keyed` field.
 * `others` are further buttons that act and close it, each `[words, action, kind]`.
 * An action that returns false leaves it open.
 */
export function dialog(title, body, { confirm = "Save", submit, extra, others = [] } = {}) {
  const id = uniqueId();
  const fault = h("div");
  let isBusy = false;
  const attempt = async (action) => {
    // A second click, or a held Enter key, must not do it twice.
    if (isBusy || !box.open) return;
    isBusy = true;
    box.setAttribute("aria-busy", "true");
    clearFaults(box);
    fill(fault);
    try {
      if ((await action()) !== false) box.close();
    } catch (error) {
      if (!error.isRefusal) throw error;
      const { rest } = showFaults(box, error);
      if (box.open) fill(fault, rest && h("p.fault", { role: "alert" }, rest));
      else tell(error.message, { fault: true });
      box.querySelector("[aria-invalid]")?.focus();
    } finally {
      isBusy = false;
      box.removeAttribute("aria-busy");
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const wrong = [...event.target.elements].filter((control) => !checked(control));
    if (wrong.length) wrong[0].focus();
    else if (submit) attempt(submit);
  };
  const other = ([text, action, kind]) =>
    h("button", { type: "button", class: kind, onclick: () => attempt(action) }, text);
  const cancel = h("button", { type: "button", onclick: () => box.close() }, submit ? "Cancel" : "Close");
  const box = h(
    "dialog",
    { "aria-labelledby": id, onclose: () => box.remove() },
    h(
      "form.stack",
      { onsubmit, novalidate: true, oninput: () => fill(fault) },
      h("h2", { id }, title),
      body,
      fault,
      h(
        ".row.end",
        { onclick: ignoreSecondClick },
        extra,
        others.filter(Boolean).map(other),
        cancel,
        submit && h("button.primary", confirm),
      ),
    ),
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Ask, and give whether the answer was yes. */
export function agreed(title, body, confirm) {
  return new Promise((answer) => {
    dialog(title, body, { confirm, submit: () => answer(true) }).addEventListener("close", () =>
      answer(false),
    );
  });
}

/** Ask before something that cannot be undone. */
export function confirmed(title, consequence, confirm, submit) {
  dialog(title, h("p", consequence), { confirm, submit });
}
