// Moving the party on, with the pre-rolled dice or those that the table rolled.

import { Refusal } from "../lib/api.js";
import { button, folding, numberField, selectField, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { drafting } from "../lib/nested.js";
import { telling } from "../lib/notices.js";
import { label } from "../lib/words.js";

const OUTCOMES = [[undefined, "As the dice say"], "full_awareness", "detected", "unaware", "ambushed"];

function facesOf(text = "") {
  if (/[^\d\s,;+]/.test(text))
    throw new Refusal(`"${text}" is not a roll. Type the faces, with spaces between, such as 14 7.`);
  return text.match(/\d+/g)?.map(Number) ?? [];
}

function diceName(sides) {
  const kinds = [...new Set(sides)].map((kind) => [sides.filter((one) => one === kind).length, kind]);
  return kinds.map(([many, kind]) => `${many > 1 ? many : ""}d${kind}`).join(", ");
}

function checkFields(check, typed) {
  const [, set] = drafting(typed);
  const faces = (name, key) =>
    check[key].length > 0 &&
    textField(`${name} ${diceName(check[key])}`, "", set(key), { placeholder: "pre-rolled" });
  return h(
    "fieldset.stack.tight",
    h("legend.plain", `${label(check.when)}, ${check.place}`),
    check.dc !== null && h("small", `DC ${check.dc} = ${check.dc_arithmetic}`),
    h(".row", faces("Your", "dice"), faces("Their", "detection_dice")),
    selectField("Detection", undefined, OUTCOMES, set("detection")),
  );
}

export function advancing(play) {
  const { checks_due: checks, tests_due: tests, arrived } = play.journey;
  if (arrived) return null;
  const [typed, passed] = [checks.map(() => ({})), {}];
  let heading;
  const go = (until) =>
    telling(() => {
      const rolls = typed.map(({ dice, detection_dice: theirs, detection }) => ({
        dice: facesOf(dice),
        detection_dice: facesOf(theirs),
        detection,
      }));
      // The party may stop before the later checks, and the server refuses rolls that go unused.
      const given = rolls.findLastIndex(
        ({ dice, detection_dice: theirs, detection }) => dice.length || theirs.length || detection,
      );
      return play.act("advance", { until, rolls: rolls.slice(0, given + 1), passed, heading });
    });
  const test = ({ name, prompt }) =>
    selectField(
      name,
      undefined,
      [
        [undefined, "Pre-rolled"],
        [true, "Passed"],
        [false, "Failed"],
      ],
      (result) => {
        passed[name] = result;
      },
      { hint: prompt },
    );
  const { grid } = play.desk.scene;
  // Of the results that are no encounter, only losing the way has anything to tell.
  const last = play.journey.log.findLast(({ check }) => check)?.check;
  const canStray = grid && tests.length > 0 && (play.journey.lost || Boolean(last?.entry && !last.encounter));
  const due = [
    ...checks.map((check, index) => checkFields(check, typed[index])),
    ...tests.map(test),
    canStray &&
      numberField(
        "Heading, if they get lost",
        undefined,
        (face) => {
          heading = face;
        },
        { min: 1, max: grid.square ? 8 : 6, placeholder: "pre-rolled", hint: "Clockwise from north." },
      ),
  ].filter(Boolean);
  return [
    button("On to the next encounter", go("encounter"), { kind: "primary", symbol: "encounter" }),
    h(
      ".pair",
      button("One step", go("step"), { symbol: "leg" }),
      button("On to camp", go("camp"), { symbol: "camp" }),
    ),
    due.length > 0 &&
      h(
        ".box.snug",
        folding(
          "Roll at the table",
          `${checks.length + tests.length} due`,
          due,
          h("p.hint", "Type what was rolled, then move on. What you leave empty is pre-rolled."),
        ),
      ),
  ];
}
