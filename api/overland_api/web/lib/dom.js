// Elements are only ever built here, and strings only ever become text nodes: users' text cannot be markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);
let lastId = 0;

function build(element, attributes, children) {
  fill(element, children);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** `h("p.note", {title: "x"}, "text", child)`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : null;
  return build(element, attributes, rest);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

function keyOf(control) {
  return control.dataset.key && `${control.closest("[data-scope]")?.dataset.scope} ${control.dataset.key}`;
}

/** Run `rebuild`. Focus stays with the control that has the same `data-key` within the same `data-scope`. */
export function keepingFocus(element, rebuild) {
  const key = element.contains(document.activeElement) && keyOf(document.activeElement);
  // Removing a focused input fires its change event, which must not rebuild in the middle of this.
  if (key) document.activeElement.blur();
  rebuild();
  if (key)
    [...element.querySelectorAll("[data-key]")]
      .find((control) => keyOf(control) === key)
      ?.focus({ preventScroll: true });
}

export function fill(element, ...children) {
  keepingFocus(element, () =>
    element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0)),
  );
  return element;
}

export function uniqueId() {
  lastId += 1;
  return `id${lastId}`;
}

/** Whether it could. Browsers have no clipboard API on plain http at a LAN address. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function download(name, blob) {
  const address = URL.createObjectURL(blob);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
