// What the GM can change on the way, without moving the party on.

import { faultAt, post } from "../lib/api.js";
import { button, checkField, folding, numberField, someOf, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { drafting } from "../lib/nested.js";
import { dialog, tell } from "../lib/notices.js";
import { count, fold } from "../lib/words.js";
import { wayName } from "../map/scene.js";
import { avoidSpot, avoidWay } from "../trip/bounds.js";
import { namesOf } from "../trip/options.js";
import { addStop } from "../trip/stops.js";
import { termsDialog } from "./terms.js";

function haltDialog(play) {
  const [halt, set] = drafting({ hours: 1 });
  const body = h(
    ".pair",
    keyed(["hours"], numberField("Hours", 1, set("hours"), { min: 0.01, step: "any", required: true })),
    play.desk.rules.schedule.noise &&
      keyed(["noise"], numberField("Loud deeds", undefined, set("noise"), { placeholder: 0 })),
  );
  dialog("Halt here", body, {
    confirm: "Halt",
    submit: () => play.act("halt", { ...halt, ...play.dice.request }),
  });
}

function noteDialog(play) {
  const [change, set] = drafting({});
  dialog(
    "A note for the log",
    keyed(["note"], textField("Note", "", set("note"), { required: true, pattern: ".*\\S.*" })),
    {
      submit: () => play.act("change", change),
    },
  );
}

function splitDialog({ desk, journey, path }) {
  const members = namesOf(journey.travel.party.members).filter(Boolean);
  const [split, set] = drafting(members.length ? {} : { size: 1 });
  const choices = members.map((name) => [name, name]);
  const share = { step: "any", max: journey.rations, placeholder: "their share" };
  const body = [
    keyed(["name"], textField("Their journey is called", "", set("name"))),
    members.length
      ? keyed(["members"], someOf("Who leaves", [], choices, set("members")))
      : keyed(["size"], numberField("How many leave", 1, set("size"), { min: 1, required: true })),
    journey.rations !== null &&
      keyed(["rations"], numberField("Rations that they take", undefined, set("rations"), share)),
    journey.travel.vehicle && checkField("They take the vehicle", false, set("take_vehicle")),
    h("p.hint", "What came before a split cannot be undone."),
  ];
  const submit = async () => {
    if (members.length && !split.members?.length) throw faultAt(["members"], "Tick those who leave.");
    const [, leaving] = (await post(`${path}/split`, split, { query: { revision: journey.revision } }))
      .journeys;
    tell(`This is now ${leaving.name}. Switch between the two under Journey.`);
    desk.go("journey", { journey: leaving.id });
  };
  dialog("Split the party", body, { confirm: "Split", submit });
}

function undiscovered({ desk: { scene }, journey }) {
  const hidden = [...scene.places, ...scene.links, ...scene.paths, ...scene.factions, ...scene.zones].filter(
    (thing) => thing.hidden,
  );
  const names = hidden.map(wayName).filter(Boolean);
  return [...new Set(names)].filter((name) => !journey.found.map(fold).includes(fold(name)));
}

export function spotActions(play, { spot, place, link }) {
  const secret = undiscovered(play).find((name) => name === (link ? wayName(link) : place?.name));
  return [
    spot && ["Go here instead", () => play.replan((ahead) => ahead.set(["to"], spot))],
    spot && ["Go by way of here", () => play.replan((ahead) => addStop(ahead, spot))],
    spot && ["Go round this", () => play.replan((ahead) => avoidSpot(ahead, spot))],
    link && ["Keep off this path", () => play.replan((ahead) => avoidWay(ahead, wayName(link)))],
    secret && ["The party learns of it", play.doing("change", { reveal: [secret] })],
    spot && ["Put the party here", play.doing("change", { at: spot })],
  ];
}

export function changes(play) {
  const { journey, desk } = play;
  const secrets = undiscovered(play);
  const reveal = (name) =>
    h(
      "li",
      h("span", name),
      button("Reveal", play.doing("change", { reveal: [name] }), { "aria-label": `Reveal ${name}` }),
    );
  const actions = [
    journey.lost &&
      button("They find their bearings", play.doing("change", { bearings: true }), { kind: "spanning" }),
    desk.rules.transport.length > 1 &&
      button("Change transport…", () => termsDialog(play), { kind: "spanning" }),
    button("Change pace, weather, supplies…", () => termsDialog(play), { kind: "spanning" }),
    button("Camp here", play.moving("halt", {})),
    button("Halt…", () => haltDialog(play)),
    desk.scene.grid && button("Scout around", play.doing("change", { scout_tiles: 1 })),
    button("Split the party…", () => splitDialog(play)),
    button("Add a note…", () => noteDialog(play)),
    !journey.arrived && button("On to the end", play.moving("advance", { until: "arrival" })),
  ];
  const kept = ({ label, entry }) => h("li", h("span", h("small", `${label}: `), entry));
  return [
    h(".pair.spaced", actions),
    secrets.length + journey.found.length > 0 &&
      folding(
        "Secrets",
        `${journey.found.length} found`,
        h(
          "ul.list",
          journey.found.map((name) => h("li", h("span", name), h("span.tag", "Found"))),
          secrets.map(reveal),
        ),
      ),
    journey.kept.length > 0 &&
      folding(
        "Not yet met",
        count(journey.kept.length, "encounter"),
        h("p.hint", "These are kept for later on this journey, and for one that follows on from it."),
        h("ul.list", journey.kept.map(kept)),
      ),
  ];
}
