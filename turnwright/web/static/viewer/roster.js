// A card for each character on the board: HP now and over time, resources and statuses.
"use strict";

class Roster {
  #curves = new Map();
  #drawn = null;

  constructor(node, setting) {
    this.node = node;
    this.teams = setting.teams;
    this.legend = setting.legend;
  }

  show(frames, seq) {
    if (this.#drawn !== frames.steps.at(-1)) this.#curves.clear();
    this.#drawn = frames.steps.at(-1);
    const { state } = frames.steps[seq];
    const present = Object.entries(state.characters).filter(([name, each]) => each.at || state.order.includes(name));
    const shared = Object.entries(this.legend.of_table).filter(([key]) => state[key] !== null)
      .map(([key, label]) => element("div", { class: "card" }, `${label} ${state[key]}`));
    this.node.replaceChildren(...shared, ...this.teams.flatMap((team, place) => {
      const members = present.filter(([, character]) => character.team === team);
      if (!members.length) return [];
      return element("div", { class: "card team", style: `--team: ${teamColour(place)}` },
        element("h3", {}, team, state.winner === team && element("span", { class: "badge" }, "wins")),
        members.map(([name, character]) => this.#member(frames, seq, name, character, place)));
    }));
  }

  #member(frames, seq, name, character, place) {
    const { hp, max_hp: most, wounds, statuses } = character;
    const { active, asked } = frames.steps[seq].state;
    const lasting = statuses.filter((status) => character.lasting[status]?.lasts);
    const facts = Object.entries(this.legend.numbers).filter(([key]) => character[key]).map(([key, label]) => `${label} ${character[key]}`);
    if (most === null && hp !== null) facts.unshift(`${hp} HP when examined`);
    if (most === null && wounds > 0) facts.unshift(`${wounds} damage taken`);
    return element("div", { class: `member${character.down ? " down" : ""}`, "aria-current": active === name && "true" },
      shape("svg", { viewBox: "-.5 -.5 1 1", class: "emblem", "aria-hidden": "true" }, ...emblem(name, place)),
      element("div", {},
        element("strong", {}, name), " ",
        statuses.map((status) => element("span", { class: "badge" }, statusWithStacks(this.legend, character, status))),
        !character.at && !statuses.length && element("span", { class: "badge" }, "gone"),
        asked?.actor === name && element("span", { class: "badge asked" }, "is asked"),
        element("div", { class: "small muted" }, facts.join(" · ")),
        lasting.map((status) => element("div", { class: "small muted" }, `${statusLabel(this.legend, status)} ${character.lasting[status].lasts}`))),
      element("div", { class: "vitals" },
        element("span", { class: most === null ? "muted" : "" }, most === null ? "HP hidden" : `${hp} / ${most}`),
        most !== null && this.#curve(frames, seq, name)));
  }

  #curve(frames, seq, name) {
    if (!this.#curves.has(name)) {
      const depth = ({ characters: { [name]: each } }) => (!each?.at || each.max_hp === null ? null : 1 - each.hp / each.max_hp);
      this.#curves.set(name, staircase(frames.history(depth), frames.last + 1));
    }
    return shape("svg", { viewBox: `0 -.1 ${frames.last + 1} 1.2`, preserveAspectRatio: "none", role: "img", "aria-label": `${name}'s HP over time` },
      shape("path", { class: "curve", d: this.#curves.get(name) }),
      shape("path", { class: "now", d: `M${seq} -.1V1.1` }));
  }
}
