// The map's calendar: today's date, its months and its week.

import { button, folding, iconButton, numberField, oneOf, textField, timeField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog, telling } from "../lib/notices.js";
import { count } from "../lib/words.js";

const GREGORIAN = "gregorian";
const KINDS = [
  [GREGORIAN, "Gregorian"],
  ["own", "Its own months"],
];

const listed = (text) => (text ?? "").split(",").flatMap((name) => name.trim() || []);

function monthRow(month, index, remove) {
  const of = (control, name, key, options) =>
    keyed(
      ["months", index, key],
      control(name, month[key], (value) => Object.assign(month, { [key]: value }), options),
    );
  return h(
    ".form-row",
    { role: "group", "aria-label": `Month ${index + 1}` },
    h(
      ".fields",
      of(textField, "Month", "name", { required: true }),
      of(numberField, "Days", "days", { min: 1, max: 1000, required: true }),
      of(textField, "Season", "season"),
      of(timeField, "Dawn", "dawn"),
      keyed(["months", index], of(timeField, "Dusk", "dusk")),
    ),
    iconButton("close", `Remove month ${index + 1}`, remove),
  );
}

function calendarDialog(editor) {
  const { calendar: written } = editor.file;
  const shown = editor.desk.scene.calendar;
  const draft = {
    kind: written && written.months !== GREGORIAN ? "own" : GREGORIAN,
    months: structuredClone(shown?.months ?? [{ name: "", days: 30 }]),
    weekdays: written?.weekdays ?? [],
    today: shown?.today,
  };
  const months = h(".stack");
  const showMonths = () => {
    const change = (next) => () => {
      draft.months = next();
      showMonths();
    };
    const row = (month, index) =>
      monthRow(
        month,
        index,
        change(() => draft.months.toSpliced(index, 1)),
      );
    const add = change(() => [
      ...draft.months,
      { days: 30, ...draft.months.at(-1), name: "", leap_every: [] },
    ]);
    fill(
      months,
      draft.kind === "own" && [
        h(".stack.tight", draft.months.map(row)),
        button("Add a month", add, { symbol: "plus", kind: "link" }),
        h("p.hint", "Without a dawn and a dusk, a month has the light that the rules give."),
      ],
    );
  };
  const setKind = (kind) => {
    draft.kind = kind;
    showMonths();
  };
  const setToday = (today) => Object.assign(draft, { today });
  const setWeek = (text) => Object.assign(draft, { weekdays: listed(text) });
  const body = keyed(
    ["calendar"],
    h(
      ".stack",
      keyed(
        ["today"],
        textField("Today", draft.today, setToday, {
          hint: "Such as 12 March or Monday 12 March 1492. A journey moves it on when it arrives.",
        }),
      ),
      oneOf("Months", draft.kind, KINDS, setKind),
      months,
      keyed(
        ["weekdays"],
        textField("Days of the week", draft.weekdays.join(", "), setWeek, {
          hint: "With commas between. The Gregorian calendar has its own.",
        }),
      ),
    ),
  );
  const submit = () =>
    editor.apply("Edit the calendar", (file) => {
      file.calendar = {
        // A date that is left alone stays as written, so that journeys under way still move it on.
        today: draft.today === shown?.today ? written?.today : draft.today,
        months: draft.kind === GREGORIAN ? GREGORIAN : draft.months,
        weekdays: draft.weekdays,
      };
    });
  showMonths();
  dialog("Calendar", body, { submit });
}

export function calendar(editor, parts) {
  const remove = () => editor.apply("Remove the calendar", (file) => Object.assign(file, { calendar: null }));
  return parts.add(
    () => editor.desk.scene.calendar,
    (shown) =>
      folding(
        "Calendar",
        shown?.today ?? "None",
        h(
          "p.hint",
          shown
            ? `${count(shown.months.length, "month")}. Links, paths and zones can close in any of them.`
            : "With a calendar, trips have dates, and the season can close a pass or change the weather.",
        ),
        button(shown ? "Edit the calendar" : "Add a calendar", () => calendarDialog(editor), {
          symbol: shown ? "edit" : "plus",
          kind: "link",
        }),
        shown && button("Remove the calendar", telling(remove), { symbol: "close", kind: "link" }),
      ),
  );
}
