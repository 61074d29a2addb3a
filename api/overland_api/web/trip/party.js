// Who travels: the ruleset's party options, members who differ, and parties kept for next time.

import { at, get, post, put, remove } from "../lib/api.js";
import {
  button,
  checkField,
  iconButton,
  numberField,
  removable,
  selectField,
  textField,
} from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { only, pruned, without, withValue } from "../lib/nested.js";
import { confirmed, dialog, tell, telling } from "../lib/notices.js";
import { count, fold, label } from "../lib/words.js";
import { optionField, tripNumber } from "./options.js";
import { withTransport } from "./transport.js";

const SHEET = ["party", "transport", "vehicle", "pace", "window", "stances"];
const MEMBERS_OWN = ["speed", "swim", "fly", "load", "mount", "survival"];
const USUAL_SIZE = 4;

function sizeOf({ size, members } = {}) {
  return members?.length
    ? members.reduce((sum, member) => sum + (member.count ?? 1), 0)
    : (size ?? USUAL_SIZE);
}

/** The members who differ. An entry with nothing but a count stands for the rest of the party. */
const differing = (party) =>
  (party?.members ?? []).filter((member) => Object.keys(without(member, ["count"])).length > 0);

/** A party of at least `size`, in which whoever is not listed is like the rest. */
function partyOf(party, listed, size) {
  const plain = without(party ?? {}, ["size", "members"]);
  if (!listed.length) return withValue(plain, ["size"], size);
  const rest = (size ?? USUAL_SIZE) - sizeOf({ members: listed });
  return { ...plain, members: rest > 0 ? [...listed, { count: rest }] : listed };
}

function memberDialog(desk) {
  const { rules } = desk;
  let member = {};
  const set = (key) => (value) => {
    member = withValue(member, [key], value);
  };
  const own = ({ name, choices, least, most }) =>
    choices
      ? selectField(label(name), undefined, [[undefined, "As the party"], ...choices], set(name))
      : numberField(label(name), undefined, set(name), {
          min: least,
          max: most,
          placeholder: "as the party",
        });
  const body = h(
    ".pair",
    textField("Name", "", set("name")),
    numberField("How many", 1, set("count"), { min: 1 }),
    rules.party.filter(({ name }) => MEMBERS_OWN.includes(name)).map(own),
    Object.keys(rules.sizes).length > 0 &&
      selectField("Size", undefined, [[undefined, "Usual"], ...Object.keys(rules.sizes)], set("size")),
    checkField("Needs no food", false, (fasts) => set("rations")(fasts ? 0 : undefined)),
  );
  const submit = () => {
    const { party } = desk.trip;
    const named = { name: `Traveller ${differing(party).length + 1}`, ...member };
    desk.set(["party"], partyOf(party, [...differing(party), named], sizeOf(party)));
  };
  dialog("A traveller", body, { confirm: "Add", submit });
}

function traitWords([key, value]) {
  if (key === "rations" && value === 0) return "needs no food";
  return (value === true ? key : `${key} ${value}`).replaceAll("_", " ");
}

function members(desk) {
  const listed = differing(desk.trip.party);
  const line = ({ name = "Traveller", count: many = 1, ...own }, index) => {
    const words = [many > 1 ? `${name} × ${many}` : name, ...Object.entries(own).map(traitWords)];
    return removable(words.join(", "), () =>
      desk.set(["party"], partyOf(desk.trip.party, listed.toSpliced(index, 1), sizeOf(desk.trip.party))),
    );
  };
  return [
    listed.length > 0 && h("ul.stack.tight", listed.map(line)),
    button(
      listed.length ? "List another who differs" : "List travellers who differ",
      () => memberDialog(desk),
      {
        symbol: "plus",
        kind: "link",
      },
    ),
  ];
}

function saveDialog(desk) {
  let name;
  const submit = async () => {
    const sheet = { name, ruleset: desk.summary.ruleset, ...only(desk.trip, SHEET) };
    const before = (await get("parties")).parties.find(
      (one) => fold(one.name) === fold(name) && one.ruleset === sheet.ruleset,
    );
    await (before
      ? put(at`parties/${before.id}`, { ...sheet, revision: before.revision })
      : post("parties", sheet));
    tell(`${name} is saved.`);
  };
  const hint = "Its transport, pace and hours are kept too. A party of the same name is replaced.";
  const field = textField(
    "Name",
    "",
    (text) => {
      name = text;
    },
    { required: true, pattern: ".*\\S.*", hint },
  );
  dialog("Save this party", keyed(["name"], field), { submit });
}

const loadDialog = telling(async (desk) => {
  const parties = (await get("parties")).parties.filter(
    ({ ruleset }) => !ruleset || ruleset === desk.summary.ruleset,
  );
  const take = (party) => {
    const rest = withTransport(desk.rules, desk.trip, party.transport ?? []);
    desk.setTrip({
      ...without(desk.trip.transport ? rest : desk.trip, SHEET),
      ...(party.vehicle && { vehicle: {} }),
      ...pruned(only(party, SHEET)),
    });
    box.close();
  };
  const line = (party) => {
    const forget = () =>
      confirmed(`Delete ${party.name}?`, "It is deleted for good.", "Delete", () =>
        remove(at`parties/${party.id}`).then(() => item.remove()),
      );
    const item = h(
      "li",
      button(party.name, () => take(party), { kind: "link" }),
      h("small", count(sizeOf(party.party), "traveller")),
      iconButton("close", `Delete ${party.name}`, forget),
    );
    return item;
  };
  const box = dialog(
    "Saved parties",
    parties.length
      ? h("ul.list", parties.map(line))
      : h("p.hint", "No party is saved under these rules yet."),
  );
});

export function partyFields(model) {
  const given = model.trip.party ?? {};
  const set = (key) => (value) => model.set(["party", key], value, { rebuild: false });
  const listed = differing(given);
  const setSize = (size) => model.set(["party"], partyOf(model.trip.party, listed, size), { rebuild: false });
  const travellers = numberField("Travellers", given.members ? sizeOf(given) : given.size, setSize, {
    min: listed.length ? sizeOf({ members: listed }) : 1,
    placeholder: USUAL_SIZE,
  });
  return [
    h(
      ".pair",
      keyed(["party", "size"], keyed(["party", "members"], travellers)),
      tripNumber(model, "Rations carried", ["party", "rations"], { step: "any", placeholder: "enough" }),
      model.rules.supplies
        .filter(({ name }) => name !== "rations")
        .map(({ name, figures }) =>
          tripNumber(model, `${label(name)} carried`, ["party", "supplies", name], {
            step: "any",
            placeholder: figures.daily === undefined ? "as rations" : "enough",
          }),
        ),
    ),
    model.rules.party
      .filter(({ name }) => name !== "size")
      .map((option) =>
        keyed(["party", option.name], optionField(option, given[option.name], set(option.name))),
      ),
  ];
}

export const party = {
  title: "Party",
  summary({ trip }) {
    const { size: _, members: __, room: ___, supplies, ...options } = trip.party ?? {};
    const words = Object.entries({ ...options, ...supplies }).map(([key, value]) =>
      value === true ? label(key) : `${label(key)} ${value === false ? "off" : value}`,
    );
    return [count(sizeOf(trip.party), "traveller"), ...words].join(", ");
  },
  body: (desk) => [
    h(
      ".pair",
      button("Save party", () => saveDialog(desk)),
      button("Saved parties", () => loadDialog(desk)),
    ),
    partyFields(desk),
    members(desk),
  ],
};
