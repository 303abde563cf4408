// The scrubber, and above it each team's HP over time with the rounds, undos and violations.
"use strict";

class Timeline {
  #drawn = null;

  constructor(setting, violations, goTo) {
    Object.assign(this, { teams: setting.teams, violations, goTo });
    byId("scrubber").oninput = (input) => goTo(input.target.valueAsNumber);
    byId("chart").onclick = (click) => {
      const { left, width } = byId("chart").getBoundingClientRect();
      goTo(Math.round(((click.clientX - left) / width) * byId("scrubber").max));
    };
  }

  show(frames, seq) {
    if (this.#drawn !== frames.steps.at(-1)) this.#draw(frames);
    this.#drawn = frames.steps.at(-1);
    this.now.setAttribute("d", `M${seq} -.1V1.1`);
    byId("scrubber").value = seq;
    byId("scrubber").setAttribute("aria-valuetext", `Event ${seq}, turn ${frames.steps[seq].state.turn}`);
  }

  #draw(frames) {
    const width = Math.max(frames.last, 1);
    const rounds = frames.history((state) => state.round).filter(([, round]) => round);
    const undos = frames.steps.map((step) => step.event).filter((event) => event.kind === "undo");
    const curves = this.teams.map((team) => staircase(frames.history((state) => this.#depth(state, team)), width));
    const line = (place, d) => shape("path", { class: "curve", d, style: `--team: ${teamColour(place)}`, "stroke-dasharray": DASHES[place % 4] });
    this.now = shape("path", { class: "now" });
    byId("scrubber").max = frames.last;
    byId("chart").setAttribute("viewBox", `0 -.1 ${width} 1.2`);
    byId("chart").replaceChildren(
      ...undos.map(({ first, last }) => shape("rect", { class: "taken-back", x: first, y: -0.1, width: Math.max(last - first + 1, 0), height: 1.2 })),
      shape("path", { class: "lines", d: rounds.map(([seq]) => `M${seq} -.1V1.1`).join("") }),
      ...curves.map((curve, place) => line(place, curve)),
      this.now,
    );
    const mark = (seq, sign, tone, label) => element("button", {
      class: `mark ${tone}`, style: `left: ${(100 * seq) / width}%`, title: label, "aria-label": label,
      onclick: () => this.goTo(frames.steps[seq].beat.last),
    }, sign);
    byId("marks").replaceChildren(
      ...undos.map(({ seq }) => mark(seq, "↶", "", `An undo, at event ${seq}`)),
      ...this.violations.filter(({ seq }) => seq <= frames.last)
        .map(({ seq, line: row, rule }) => mark(seq, "!", "violation", `Line ${row} breaks ${rule}`)),
    );
    const keys = this.teams.flatMap((team, place) => (curves[place]
      ? element("span", {}, shape("svg", { viewBox: "0 0 24 8", "aria-hidden": "true" }, line(place, "M0 4H24")), team)
      : []));
    byId("legend").replaceChildren(...keys, keys.length ? "Share of each team's HP left. Upright lines are rounds." : "HP is hidden from this view.");
  }

  // How far the team's HP is below its maximum, from 0 to 1; null if the viewer cannot tell.
  #depth(state, team) {
    const members = Object.values(state.characters).filter((each) => each.team === team && each.at);
    if (!members.length || members.some((each) => each.max_hp === null)) return null;
    const total = (key) => members.reduce((sum, each) => sum + each[key], 0);
    return 1 - total("hp") / total("max_hp");
  }
}
