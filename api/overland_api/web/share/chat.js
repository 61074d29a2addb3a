// A message for the table's chat, shown so that the GM can read it before it is pasted.

import { get } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { copyText, h } from "../lib/dom.js";
import { dialog, telling } from "../lib/notices.js";

export function chatButton(path, query, rest) {
  const open = async () => {
    const { text } = await get(`${path}/chat`, { query });
    const copied = await copyText(text);
    const message = h("textarea", { readonly: true, rows: 12, "aria-label": "The message" }, text);
    const hint = copied ? "It is copied. Paste it into your chat." : "It is selected. Copy it from here.";
    dialog("For your chat", [message, h("p.hint", hint)]);
    message.select();
  };
  return button("Copy for chat", telling(open), rest);
}
