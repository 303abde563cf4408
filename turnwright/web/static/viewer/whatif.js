// Branches a stored session at the action on show.
"use strict";

class WhatIf {
  // The event at which the branch parts, and the command that takes its place.
  #point = null;
  #command = null;
  #asking;

  constructor(stage, address) {
    Object.assign(this, { stage, address });
    this.picker = new Picker(byId("picker"), stage.board, (command) => this.#choose(command));
    byId("whatif").ontoggle = () => this.follow();
    byId("whatif-form").onsubmit = (submit) => {
      submit.preventDefault();
      this.#play(submit.target);
    };
  }

  follow() {
    clearTimeout(this.#asking);
    this.#point = this.#command = null;
    this.picker.offer([]);
    byId("whatif-form").hidden = true;
    const { film, seq } = this.stage;
    this.stage.board.show(film, seq);
    if (!byId("whatif").open || this.stage.isPlaying) return;
    const from = Math.max(film.steps[seq].beat.first, 1);
    if (film.beats.some((beat) => beat.first >= from && beat.event.kind !== "turn")) this.#asking = setTimeout(() => this.#prepare(seq), 150);
    else byId("whatif-choice").textContent = "Nothing was done from here on. Step back to an action.";
  }

  async #prepare(seq) {
    const found = await Turnwright.api(`${this.address}/alternatives?seq=${seq}`).catch(showProblem);
    if (!found || seq !== this.stage.seq || !byId("whatif").open) return;
    this.#point = found.seq;
    this.stage.board.show(this.stage.film, found.seq - 1);
    this.stage.board.effects.replaceChildren();
    this.picker.offer(found.commands);
    byId("whatif-form").hidden = false;
    this.#choose(null);
  }

  #choose(command) {
    this.#command = command;
    const { event } = this.stage.film.steps[this.#point];
    const was = event.action ? `${event.actor ?? "GM"}: ${commandInWords({ ...event, using: event.using ?? [] })}` : `event ${this.#point}`;
    byId("whatif-choice").replaceChildren(...(command
      ? [element("strong", {}, commandInWords(command)), `, in place of “${was}”.`]
      : [`The board shows the moment before “${was}”. Pick another action, or keep it and change the dice or options.`]));
  }

  async #play(form) {
    const { dice, set, count } = form.elements;
    const body = {
      seq: this.#point,
      command: this.#command,
      dice: dice.value.trim() || null,
      set: set.value.split(";").map((each) => each.trim()).filter(Boolean),
      count: Number(count.value),
    };
    const show = (...parts) => byId("whatif-result").replaceChildren(...parts.filter(Boolean));
    form.querySelector("button").disabled = true;
    show(element("progress", { "aria-label": "Playing" }));
    await Turnwright.api(`${this.address}/whatif`, { body }).then(
      (result) => show(...this.#told(result)),
      (error) => show(element("p", { class: "notice bad" }, error.message)),
    );
    form.querySelector("button").disabled = false;
  }

  #told({ session, seq, same, chances, notes, original, branch }) {
    const line = (title, { winner, rounds, story }) => element("div", { class: "small" },
      element("h3", {}, `${title}: ${winner ? `${winner} wins` : "a draw"} after ${counted(rounds, "round")}`),
      element("p", {}, story.map(({ words }) => words).join(" ")));
    return [
      chances && element("p", { class: "notice" }, chances.verdict.replace("Raise -n.", "Play each line more times.")),
      same ? element("p", {}, "With the session's own dice, nothing changes.")
        : element("div", { class: "lines-compared" }, line("As played", original), line("The branch", branch)),
      notes.length > 0 && element("p", { class: "small muted" }, notes.join(" ")),
      element("a", { class: "button", href: `/sessions/${session}?seq=${seq}` }, "Watch the branch"),
    ];
  }
}
