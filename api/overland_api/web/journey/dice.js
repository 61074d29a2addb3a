// What the table rolled for the checks and tests that are due. Every move of the party takes it along.

import { faultAt } from "../lib/api.js";
import { folding, numberField, selectField, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { drafting } from "../lib/nested.js";
import { label, NOTICING } from "../lib/words.js";

const OUTCOMES = [
  [undefined, "As the dice say"],
  ...Object.entries(NOTICING).map(([key, words]) => [key, label(words)]),
];
const RESULTS = [
  [undefined, "Pre-rolled"],
  [true, "Passed"],
  [false, "Failed"],
];

function facesOf(text = "", sides, at) {
  if (/[^\d\s,;+]/.test(text)) throw faultAt(at, "Type the faces, with spaces between, such as 14 7.");
  const faces = text.match(/\d+/g)?.map(Number) ?? [];
  const wrong = faces.findIndex((face, index) => index < sides.length && (face < 1 || face > sides[index]));
  if (wrong >= 0) throw faultAt(at, `A d${sides[wrong]} cannot show ${faces[wrong]}.`);
  return faces;
}

function diceName(sides) {
  const kinds = [...new Set(sides)].map((kind) => [sides.filter((one) => one === kind).length, kind]);
  return kinds.map(([many, kind]) => `${many > 1 ? many : ""}d${kind}`).join(", ");
}

function checkFields(check, typed) {
  const [, set] = drafting(typed);
  const faces = (name, key) =>
    check[key].length > 0 &&
    keyed(
      [key],
      textField(`${name} ${diceName(check[key])}`, typed[key], set(key), { placeholder: "pre-rolled" }),
    );
  return h(
    "fieldset.stack.tight",
    h("legend.plain", `${label(check.when)}, ${check.place}`),
    check.dc !== null && h("small", `DC ${check.dc} = ${check.dc_arithmetic}`),
    h(".row.top", faces("Your", "dice"), faces("Their", "detection_dice")),
    keyed(["detection"], selectField("Detection", typed.detection, OUTCOMES, set("detection"))),
  );
}

/** The same dice are due until the party moves, or its way or pace changes. */
const dueIn = ({ clock, checks_due: checks, tests_due: tests }) =>
  JSON.stringify([clock, checks.map(({ when, place, dice }) => [when, place, dice]), tests]);

export class TableDice {
  #passed = {};
  #heading;

  constructor(journey) {
    this.due = dueIn(journey);
    this.checks = journey.checks_due;
    this.typed = this.checks.map(() => ({}));
  }

  areDueIn(journey) {
    return this.due === dueIn(journey);
  }

  /** Only what was typed, as the keys of a request. */
  get request() {
    const rolls = this.typed.map((typed, index) => {
      const faces = (key) => facesOf(typed[key], this.checks[index][key], ["rolls", index, key]);
      return { dice: faces("dice"), detection_dice: faces("detection_dice"), detection: typed.detection };
    });
    // The party may stop before the later checks, and the server refuses rolls that go unused.
    const last = rolls.findLastIndex(
      (roll) => roll.dice.length || roll.detection_dice.length || roll.detection,
    );
    const isAnyTested = Object.values(this.#passed).some((result) => result !== undefined);
    return {
      rolls: last < 0 ? undefined : rolls.slice(0, last + 1),
      passed: isAnyTested ? this.#passed : undefined,
      heading: this.#heading,
    };
  }

  fields({ checks_due: checks, tests_due: tests, log, lost }, grid) {
    const [passed, setPassed] = drafting(this.#passed);
    const test = ({ name, prompt }) =>
      keyed(["passed", name], selectField(name, passed[name], RESULTS, setPassed(name), { hint: prompt }));
    // Of the results that are no encounter, only losing the way has anything to tell.
    const last = log.findLast(({ check }) => check)?.check;
    const canStray = grid && tests.length > 0 && (lost || Boolean(last?.entry && !last.encounter));
    const setHeading = (face) => {
      this.#heading = face;
    };
    const die = {
      min: 1,
      max: grid?.square ? 8 : 6,
      placeholder: "pre-rolled",
      hint: "Clockwise from north.",
    };
    const due = checks.length + tests.length;
    const fields = [
      checks.map((check, index) => keyed(["rolls", index], checkFields(check, this.typed[index]))),
      tests.map(test),
      canStray &&
        keyed(["heading"], numberField("Heading, if they get lost", this.#heading, setHeading, die)),
      h("p.hint", "Type what was rolled, then move on or camp. What you leave empty is pre-rolled."),
    ];
    return due > 0 && h(".box.snug", folding("Roll at the table", `${due} due`, fields));
  }
}
