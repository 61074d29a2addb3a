// A players' link: its QR code, a preview of what it opens, and taking it back.

import { at, blob } from "../lib/api.js";
import { button, field } from "../lib/controls.js";
import { copyText, h } from "../lib/dom.js";
import { confirmed, dialog, tell, telling } from "../lib/notices.js";

function qrCode(link) {
  const image = h("img.qr", {
    alt: "QR code of the players' link",
    onload: () => URL.revokeObjectURL(image.src),
  });
  telling(async () => {
    image.src = URL.createObjectURL(await blob(at`links/${link}/qr`));
  })();
  return image;
}

export function linkPanel(share, { renew, revoke }) {
  if (!share)
    return button("Make a link for the players", telling(renew), { kind: "primary", symbol: "players" });
  const address = h("input", {
    type: "text",
    readonly: true,
    value: share.url,
    onfocus: () => address.select(),
  });
  const copy = async () => {
    address.select();
    const copied = await copyText(share.url);
    tell(copied ? "The link is copied." : "The link is selected. Copy it from there.");
  };
  const asking = (verb, after, action) => () =>
    confirmed(`${verb} the link?`, `It stops working on every phone that has it. ${after}`, verb, action);
  const preview = () =>
    dialog(
      "What the players see",
      h("iframe.phone", { title: "The players' page", src: `/play#${share.link}` }),
    );
  return h(
    ".stack",
    qrCode(share.link),
    button("Show the code, and hide the map", () =>
      dialog("Scan to join", h(".curtain", qrCode(share.link))),
    ),
    share.local_only &&
      h(
        "p.warning",
        "Only this computer can open the link. For phones, start Overland with: overland serve --host 0.0.0.0",
      ),
    field("Players' link", address),
    h(
      ".pair",
      button("Copy the link", copy),
      button("See what they see", preview, { symbol: "eye" }),
      button("Replace the link", asking("Replace", "You will have a new one to share.", renew)),
      button("Revoke the link", asking("Revoke", "You can make a new one later.", revoke), {
        kind: "danger",
      }),
    ),
  );
}
