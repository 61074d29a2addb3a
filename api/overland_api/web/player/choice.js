// A player compares the routes on offer, tries another pace, and votes.

import { answering } from "../lib/answers.js";
import { get, poll, post } from "../lib/api.js";
import { button, oneOf, textField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { dialog, tell, telling } from "../lib/notices.js";
import { label } from "../lib/words.js";
import { routeLook } from "../map/ink.js";
import { Scene } from "../map/scene.js";
import { card } from "../plan/marks.js";
import { pinsOf } from "../trip/stops.js";
import { comparison, optionDetails, optionTrails } from "./options.js";

const NAME = "overland player";
const REFRESH_SECONDS = 10;

export async function showChoice({ path, view, panel, heading, life, gone }) {
  const VOTE = `overland vote ${path}`;
  const answer = answering(panel, life);
  let choice;
  let pace;
  let chosen = localStorage.getItem(VOTE);

  const cast = async (player, option) => {
    await post(`${path}/votes`, { player, option, pace });
    localStorage.setItem(NAME, player);
    localStorage.setItem(VOTE, option);
    tell(`${player} votes for ${option}.`);
    choose(option);
  };
  const askName = (title, confirm, then) => {
    const name = textField("Your name", localStorage.getItem(NAME), () => {}, {
      required: true,
      maxlength: 40,
      hint: "So that the GM knows whose vote it is.",
    });
    dialog(title, name, { confirm, submit: () => then(name.querySelector("input").value.trim()) });
  };
  const vote = telling(async (option) => {
    if (localStorage.getItem(NAME)) await cast(localStorage.getItem(NAME), option);
    else askName(`Vote for ${option}`, "Vote", (player) => cast(player, option));
  });
  const handOver = () =>
    askName("Who is voting now?", "Continue", (player) => {
      if (player !== localStorage.getItem(NAME)) localStorage.removeItem(VOTE);
      localStorage.setItem(NAME, player);
      choose(chosen);
    });
  const choose = (name) => {
    chosen = name;
    view.show({ chosen });
    fill(panel, content());
  };

  const optionCard = (option, index) => {
    const isMine = localStorage.getItem(VOTE) === option.name;
    const look = {
      kind: isMine ? "vote.primary" : "vote",
      symbol: isMine && "tick",
      "data-key": `vote ${index}`,
      disabled: !choice.open || Boolean(option.problem),
    };
    const voting = button(
      isMine ? "Your vote" : `Vote for ${routeLook(index).letter}`,
      () => vote(option.name),
      look,
    );
    return card(
      routeLook(index),
      option.name,
      option.name === chosen,
      () => choose(option.name),
      optionDetails(option),
      voting,
    );
  };
  const content = () => {
    const paces = [
      [undefined, "As planned"],
      ...choice.paces.map(({ name, about }) => [name, label(name), about]),
    ];
    const player = localStorage.getItem(NAME);
    return [
      !choice.open && h("p.warning", "Voting is closed."),
      choice.options.length
        ? comparison(choice.options)
        : h("p.hint", "The party knows of no way there yet."),
      choice.paces.length > 1 && oneOf("Try another pace", pace, paces, load),
      h("ol.cards", { "aria-label": "Routes" }, choice.options.map(optionCard)),
      player && button(`Voting as ${player}. Not you?`, handOver, { kind: "link" }),
      h(
        "p.hint",
        "These figures come from what the party knows. The road may hold more, and rumours may be wrong.",
      ),
    ];
  };
  const take = (fresh) => {
    choice = fresh;
    heading(choice.title, choice.from && choice.to && `${choice.from} to ${choice.to}`);
    const pins = pinsOf(view.scene, [
      { spot: choice.from, mark: { symbol: "stop" } },
      { spot: choice.to, mark: { symbol: "arrive" } },
    ]);
    view.show({ trails: optionTrails(choice.options), chosen, pins });
    return content();
  };
  const load = (wanted) =>
    answer(async (signal) => {
      const fresh = await get(`${path}/options`, { signal, query: { pace: wanted } });
      pace = wanted;
      return take(fresh);
    });

  let drawn;
  const draw = async () => {
    const drawing = await get(`${path}/map`, { signal: life });
    if (JSON.stringify(drawing) !== drawn) view.setScene(new Scene(drawing), { refit: !drawn });
    drawn = JSON.stringify(drawing);
  };
  const refresh = async () => {
    const asked = pace;
    await draw();
    const fresh = await get(`${path}/options`, { signal: life, query: { pace: asked } });
    if (asked === pace && JSON.stringify(fresh) !== JSON.stringify(choice)) fill(panel, take(fresh));
  };

  await draw();
  view.tool = { click: ({ screen }) => choose(view.trailAt(screen)?.id ?? chosen) };
  await load();
  view.frame(view.layers.trails?.flatMap(({ line }) => line) ?? []);
  poll(refresh, life, { seconds: REFRESH_SECONDS, gone });
}
