// Who votes on this phone, and the vote that the server holds for them.

import { get, post } from "../lib/api.js";
import { button, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog, tell } from "../lib/notices.js";

const [NAME, KEY] = ["overland player", "overland voter"];

/** It tells this voter from others whatever their name. `randomUUID` is not to be had on plain http. */
function voterKey() {
  if (!localStorage.getItem(KEY))
    localStorage.setItem(KEY, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return localStorage.getItem(KEY);
}

function askName(title, confirm, usual, then) {
  const hint = "So that the GM knows whose vote it is.";
  const name = textField("Your name", usual, () => {}, { required: true, maxlength: 40, hint });
  const submit = () => then(name.querySelector("input").value.trim());
  dialog(title, keyed(["player"], name), { confirm, submit });
}

export class Voter {
  /** As the server last told it. */
  vote = null;
  /** Whether a vote that was counted has since gone. */
  isLost = false;

  /** `changed` is called after anything that this phone does. */
  constructor(path, changed) {
    Object.assign(this, { path, changed });
  }

  get name() {
    return localStorage.getItem(NAME);
  }

  async refresh(signal) {
    const { vote } = await get(`${this.path}/votes/${voterKey()}`, { signal });
    this.isLost = !vote && (this.isLost || Boolean(this.vote));
    this.vote = vote;
  }

  async #cast(player, { option, pace }) {
    this.vote = await post(`${this.path}/votes`, { player, option, pace, voter: voterKey() });
    this.isLost = false;
    localStorage.setItem(NAME, player);
    tell(`${player} votes for ${option}.`);
    this.changed();
  }

  async voteFor(option, pace) {
    const cast = (player) => this.#cast(player, { option, pace });
    if (this.name) await cast(this.name);
    else askName(`Vote for ${option}`, "Vote", "", cast);
  }

  #rename(player) {
    if (this.vote) return this.#cast(player, this.vote);
    localStorage.setItem(NAME, player);
    this.changed();
  }

  #handOver(player) {
    localStorage.removeItem(KEY);
    Object.assign(this, { vote: null, isLost: false });
    this.#rename(player);
  }

  controls() {
    const link = (text, ...asking) => button(text, () => askName(...asking), { kind: "link" });
    return (
      this.name &&
      h(
        "div",
        h("p", `Voting as ${this.name}.`),
        h(
          ".row.apart.wraps",
          link("Correct my name", "What is your name?", "Save", this.name, (name) => this.#rename(name)),
          link("Let someone else vote", "Who is voting now?", "Continue", "", (name) => this.#handOver(name)),
        ),
      )
    );
  }
}
