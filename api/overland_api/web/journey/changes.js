// What the GM can change on the way, without moving the party on.

import { post } from "../lib/api.js";
import { button, checkField, folding, numberField, selectField, someOf, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { drafting, pruned, withValue } from "../lib/nested.js";
import { dialog, tell } from "../lib/notices.js";
import { count, fold } from "../lib/words.js";
import { wayName } from "../map/scene.js";
import { namesOf, optionField } from "../trip/options.js";
import { replan } from "./replan.js";

/** Only what the GM has touched is sent, so that the log tells of nothing else. */
function changeDialog(play) {
  const {
    journey,
    desk: { rules },
  } = play;
  const { party, vehicle, window } = pruned(journey.travel);
  let change = {};
  const set =
    (...path) =>
    (value) => {
      change = withValue(change, path, value);
    };
  const paces = rules.paces.filter(
    (pace) => !pace.vehicle || vehicle || rules.paces.some((one) => one.vehicle && one.name === journey.pace),
  );
  const option = (one) =>
    optionField(one, party?.[one.name], (value) => {
      change.party = { ...change.party, [one.name]: value ?? one.default };
    });
  const body = [
    h(
      ".pair",
      paces.length > 1 &&
        selectField("Pace", undefined, [[undefined, "As planned"], ...namesOf(paces)], set("pace")),
      rules.weather.length > 1 &&
        selectField("Weather today", journey.weather, namesOf(rules.weather), (today) =>
          set("weather")([today]),
        ),
      journey.fuel !== null && numberField("Fuel", journey.fuel, set("fuel")),
      numberField("Rations", journey.rations, set("rations"), { step: "any", placeholder: "not counted" }),
      numberField(
        "Hours a day",
        window?.hours ?? rules.schedule.hours,
        (hours) => set("window")(hours && { ...window, hours }),
        { min: 0.25, max: 24, step: "any" },
      ),
      !party?.members &&
        numberField("Travellers", party?.size, set("party", "size"), { min: 1, placeholder: "as before" }),
    ),
    folding("The party's abilities", "", rules.party.map(option)),
  ];
  dialog("From now on", body, {
    confirm: "Change",
    submit: () => Object.keys(change).length && play.act("change", change),
  });
}

function haltDialog(play) {
  const [halt, set] = drafting({ hours: 1 });
  const body = h(
    ".pair",
    numberField("Hours", 1, set("hours"), { min: 0.01, step: "any", required: true }),
    play.desk.rules.schedule.noise && numberField("Loud deeds", undefined, set("noise"), { placeholder: 0 }),
  );
  dialog("Halt here", body, { confirm: "Halt", submit: () => play.act("halt", halt) });
}

function noteDialog(play) {
  const [change, set] = drafting({});
  dialog("A note for the log", textField("Note", "", set("note"), { required: true }), {
    submit: () => play.act("change", change),
  });
}

function splitDialog({ desk, journey, path }) {
  const members = namesOf(journey.travel.party.members).filter(Boolean);
  const [split, set] = drafting(members.length ? {} : { size: 1 });
  const body = [
    textField("Their journey is called", "", set("name")),
    members.length
      ? someOf(
          "Who leaves",
          [],
          members.map((name) => [name, name]),
          set("members"),
        )
      : numberField("How many leave", 1, set("size"), { min: 1, required: true }),
    journey.rations !== null &&
      numberField("Rations that they take", undefined, set("rations"), {
        step: "any",
        placeholder: "their share",
      }),
    journey.travel.vehicle && checkField("They take the vehicle", false, set("take_vehicle")),
    h("p.hint", "What came before a split cannot be undone."),
  ];
  const submit = async () => {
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
  const { avoid } = play.journey.travel;
  const secret = undiscovered(play).find((name) => name === (link ? wayName(link) : place?.name));
  return [
    spot && ["Go here instead", () => replan(play, { to: spot })],
    spot && ["Go by way of here", () => replan(play, { via: [spot] })],
    spot && ["Go round this", () => replan(play, { avoid: { ...avoid, tiles: [...avoid.tiles, spot] } })],
    link && [
      "Keep off this path",
      () => replan(play, { avoid: { ...avoid, links: [...avoid.links, wayName(link)] } }),
    ],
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
    button("Change pace, weather, supplies…", () => changeDialog(play), { kind: "spanning" }),
    button("Camp here", play.doing("halt", {})),
    button("Halt…", () => haltDialog(play)),
    desk.scene.grid && button("Scout around", play.doing("change", { scout_tiles: 1 })),
    button("Split the party…", () => splitDialog(play)),
    button("Add a note…", () => noteDialog(play)),
    !journey.arrived && button("On to the end", play.doing("advance", { until: "arrival" })),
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
