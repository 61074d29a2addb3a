// The Maps dialog: bring a map in, make one, take one away, and back everything up.

import { warnings } from "../lib/answers.js";
import { at, get, post, Refusal, remove, save } from "../lib/api.js";
import { button, checkField, filePicker, numberField, selectField, textField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { drafting } from "../lib/nested.js";
import { confirmed, dialog, tell, telling } from "../lib/notices.js";
import { isPicture, uploadPicture } from "../picture/upload.js";
import { GRIDS, upload } from "./upload/dialog.js";

function newMap(desk, rulesets) {
  const [head, set] = drafting({ name: "", grid: "square", ruleset: "wasteland" });
  const seed = Math.floor(Math.random() * 1e6);
  const [tiles, setTiles] = drafting({ width: 40, height: 30, seed });
  const side = (name, key) =>
    keyed([key], numberField(name, tiles[key], setTiles(key), { min: 1, required: true }));
  const rest = h(".stack");
  const setGrid = (grid) => {
    head.grid = grid;
    fill(
      rest,
      grid
        ? [
            h(".pair", side("Width", "width"), side("Height", "height")),
            checkField("Fill it with random country", tiles.seed !== undefined, (on) =>
              setTiles("seed")(on ? seed : undefined),
            ),
          ]
        : h(
            "p.hint",
            "Trips go only by links. It starts with two places: add more, drag them about and join them.",
          ),
    );
  };
  setGrid(head.grid);
  const body = [
    keyed(["name"], textField("Name", "", set("name"), { required: true })),
    h(
      ".pair",
      selectField("Rules", head.ruleset, rulesets, set("ruleset")),
      selectField("Tiles", head.grid, [...GRIDS, [null, "None: places and links"]], setGrid),
    ),
    rest,
  ];
  const submit = async () => {
    const { id } = await post("maps", { ...head, ...(head.grid && tiles) });
    await desk.open(id, { mode: "edit" });
  };
  dialog("New map", body, { confirm: "Make it", submit });
}

async function restore(desk, file) {
  const done = () => {
    tell("The campaign is restored.");
    return desk.open(desk.summary.id);
  };
  try {
    await post("campaign", file);
    await done();
  } catch (error) {
    if (error.code === "invalid_file")
      throw new Refusal(
        `${file.name} is damaged, is not a backup, or is from a newer Overland. Nothing was changed.`,
      );
    if (error.code !== "conflict") throw error;
    confirmed("Replace what is here?", error.message, "Replace", () =>
      post("campaign", file, { query: { replace: true } }).then(done),
    );
  }
}

export const library = telling(async (desk) => {
  await desk.settled();
  if (!desk.summary) throw new Refusal("No map is open. Choose another from the list first.");
  const { id, name, stored, original } = desk.summary;
  const rulesets = (await get("rulesets")).rulesets.map((ruleset) => [ruleset.id, ruleset.name]);
  const leftOut = (await get("campaign/check")).warnings;
  const closing = (action) =>
    telling((...values) => {
      box.close();
      return action(...values);
    });
  const erase = async () => {
    await remove(at`maps/${id}`);
    await desk.open(original ? id : undefined);
  };
  const [verb, loss] = original
    ? ["Drop my edits", `${name} goes back to how it was before you edited it.`]
    : ["Delete it", `${name} is deleted for good.`];
  // A large picture takes some seconds to draw, so its button waits for it.
  const saving = (text, file, path, query) => {
    const fetchFile = async () => {
      control.disabled = true;
      await save(file, path, undefined, { query }).finally(() => {
        control.disabled = false;
      });
    };
    const control = button(text, telling(fetchFile), { symbol: "download" });
    return control;
  };
  const box = dialog("Maps", [
    h("h3", "Bring in a map"),
    h(
      "p.hint",
      "An Overland map file, a spreadsheet, a picture, or a map from Worldographer, Text Mapper, Tiled or Azgaar.",
    ),
    h(
      ".pair",
      filePicker(
        "Upload a map",
        closing((file) => (isPicture(file) ? uploadPicture : upload)(desk, file, rulesets)),
      ),
      button(
        "New map",
        closing(() => newMap(desk, rulesets)),
        { symbol: "plus" },
      ),
    ),
    h("h3", name),
    h(
      ".pair",
      desk.scene.picture
        ? saving("Map file and picture", `${id}.zip`, desk.path("export"), { format: "zip" })
        : saving("Map file", `${id}.toml`, desk.path("export")),
      saving("Spreadsheet", `${id}.xlsx`, desk.path("export"), { format: "xlsx" }),
      saving("Picture for you", `${id}.png`, desk.path("picture"), { view: "gm" }),
      saving("Picture for players", `${id}-players.png`, desk.path("picture"), { view: "party" }),
      stored &&
        button(
          verb,
          closing(() => confirmed(`${verb}?`, loss, verb, erase)),
          { kind: "danger" },
        ),
    ),
    h("h3", "For a virtual tabletop"),
    h(
      "p.hint",
      "A picture that fits the grid in Roll20 or Owlbear Rodeo, with a scene and roll tables for Foundry VTT.",
    ),
    h(
      ".pair",
      saving("As the party knows it", `${id}-tabletop.zip`, desk.path("tabletop"), { view: "party" }),
      saving("With your secrets", `${id}-tabletop-gm.zip`, desk.path("tabletop"), { view: "gm" }),
    ),
    h("h3", "The whole campaign"),
    h("p.hint", "Your maps, parties, offers and journeys, in one file."),
    warnings(leftOut),
    h(
      ".pair",
      saving("Back it up", "campaign.json", "campaign"),
      filePicker(
        "Restore a backup",
        closing((file) => restore(desk, file)),
      ),
    ),
  ]);
});
