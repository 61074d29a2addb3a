// Short messages over the page, and questions in a dialog.

import { fill, h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";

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
      if (!error.isRefusal) throw error;
      tell(error.message, { fault: true });
    }
  };
}

export function refusal(error) {
  if (!error.isRefusal) throw error;
  return h("p.fault", { role: "alert" }, error.message);
}

/** A modal form. It stays open, with the reason, if `submit` is refused. */
export function dialog(title, body, { confirm = "Save", submit, extra } = {}) {
  const id = uniqueId();
  const fault = h("div");
  const send = h("button.primary", confirm);
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit();
      box.close();
    } catch (error) {
      fill(fault, refusal(error));
    } finally {
      send.disabled = false;
    }
  };
  const cancel = h("button", { type: "button", onclick: () => box.close() }, submit ? "Cancel" : "Close");
  const box = h(
    "dialog",
    { "aria-labelledby": id, onclose: () => box.remove() },
    h(
      "form.stack",
      { onsubmit },
      h("h2", { id }, title),
      body,
      fault,
      h(".row.end", extra, cancel, submit && send),
    ),
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Ask before something that cannot be undone. */
export function confirmed(title, consequence, confirm, submit) {
  dialog(title, h("p", consequence), { confirm, submit });
}
