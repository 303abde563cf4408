// Puts the viewer's parts together, and moves through the frames by button, key or clock.
"use strict";

const ICONS = {
  start: "M5 5h2v14H5zM19 5v14L8 12z", back: "M15.5 4.5L8 12l7.5 7.5 1.8-1.8L11.6 12l5.7-5.7z",
  play: "M8 5v14l11-7z", pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  on: "M8.5 4.5L16 12l-7.5 7.5-1.8-1.8 5.7-5.7-5.7-5.7z", end: "M17 5h2v14h-2zM5 5v14l11-7z",
};

function question({ actor, asks, options }) {
  const verb = { reaction: "react", choice: "choose", dice: "roll" }[asks];
  return `${actor} is asked to ${verb}${options?.length ? ` (${options.join(" or ")})` : ""}.`;
}

class Stage {
  frames = null;
  seq = 0;
  // Called after every move through the frames.
  onMove = () => {};
  #timer = null;
  #explained = null;
  #wanted = null;

  // `explain(seq)` promises the explanation of that event's action, and `linkTo(seq)` is its address.
  constructor({ about, setting, explain, linkTo }) {
    const goTo = (seq) => this.jump(seq);
    Object.assign(this, { explain, linkTo, teams: setting.teams });
    this.board = new Board(byId("board"), setting);
    byId("felt").hidden = byId("zoom").hidden = !setting.board.kept;
    this.parts = [this.board, new Roster(byId("roster"), setting), new Timeline(setting, about.violations, goTo), new Story(byId("story"), goTo)];
    showViolations(about, (seq) => goTo(this.frames.steps[seq]?.beat.last ?? seq));
    this.moves = {
      start: () => goTo(this.frames.start),
      back: () => goTo(this.frames.neighbour(this.seq, -1)),
      play: () => this.#toggle(),
      on: () => goTo(this.frames.neighbour(this.seq, 1)),
      end: () => goTo(this.frames.last),
    };
    for (const button of document.querySelectorAll("[data-go]")) {
      button.onclick = this.moves[button.dataset.go];
      this.#setIcon(button, button.dataset.go);
    }
    byId("zoom").onclick = () => byId("zoom").setAttribute("aria-pressed", byId("felt").classList.toggle("zoomed"));
    document.onkeydown = (key) => this.#press(key);
  }

  get isPlaying() {
    return this.#timer !== null;
  }

  load(frames, seq = frames.start) {
    this.frames = frames;
    byId("stage").hidden = false;
    this.show(seq);
  }

  jump(seq) {
    this.pause();
    this.show(seq);
  }

  show(seq) {
    const { frames } = this;
    this.seq = Math.min(Math.max(seq, 0), frames.last);
    // The parts share this list. A player's setting lacks the teams that are met later.
    for (const team of frames.teams) if (!this.teams.includes(team)) this.teams.push(team);
    for (const part of this.parts) part.show(frames, this.seq);
    const { state, beat } = frames.steps[this.seq];
    const when = state.phase === "camp" ? "Between fights" : state.round ? `Round ${state.round}` : "Setting up";
    const result = state.winner ? `Team ${state.winner} wins` : "A draw";
    byId("moment").textContent = state.phase === "over" ? result : when;
    const actions = state.phase === "fight" ? `, ${counted(state.actions_left, "action")} left` : "";
    const turn = state.active ? `Turn ${state.turn}: ${state.active}${actions}` : "";
    byId("to-act").textContent = state.asked ? `${question(state.asked)} ${turn}` : turn;
    const told = frames.steps.slice(beat.first, this.seq + 1).map((step) => step.text).filter(Boolean);
    const sentences = beat === frames.beats[0] ? told.slice(-1) : told;
    byId("caption").textContent = (frames.undone.has(this.seq) ? "Undone: " : "") + sentences.join(" ");
    byId("permalink").textContent = `Event ${this.seq} of ${frames.last}`;
    byId("permalink").href = this.linkTo(this.seq);
    this.#explain(beat);
    this.onMove();
  }

  // Plays on to the last frame, which may move away in the meantime.
  play() {
    if (this.isPlaying) return;
    const advance = () => {
      const next = this.frames.neighbour(this.seq, 1);
      this.#timer = setTimeout(advance, byId("speed").value);
      if (next === this.frames.last) this.pause();
      this.show(next);
    };
    this.#setIcon(document.querySelector("[data-go=play]"), "pause");
    advance();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#setIcon(document.querySelector("[data-go=play]"), "play");
  }

  #toggle() {
    if (this.isPlaying) return this.jump(this.seq);
    if (this.seq === this.frames.last) this.show(this.frames.start);
    return this.play();
  }

  #setIcon(button, name) {
    if (button.dataset.icon === name) return;
    button.dataset.icon = name;
    button.replaceChildren(shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape("path", { d: ICONS[name] })));
    if (button.dataset.go === "play") button.setAttribute("aria-label", name === "play" ? "Play" : "Pause");
  }

  // One request at a time, so that scrubbing asks only for where it comes to rest.
  async #explain(beat) {
    const isBusy = this.#wanted;
    this.#wanted = beat;
    if (isBusy) return;
    while (this.#explained !== this.#wanted) {
      const asked = this.#wanted;
      const parts = await this.explain(asked.first).then(
        (action) => explanationOf(action, this.frames.steps[asked.first]),
        (error) => [element("p", { class: "muted" }, error.message)],
      );
      if (asked === this.#wanted) byId("explanation").replaceChildren(...parts);
      this.#explained = asked === this.#wanted ? asked : null;
    }
    this.#wanted = null;
  }

  #press(key) {
    const { target } = key;
    const isTyping = target.matches("textarea, select, input:not([type=range])");
    if (isTyping || key.ctrlKey || key.metaKey || key.altKey || !this.frames) return;
    const turn = (direction) => () => this.jump(this.frames.neighbour(this.seq, direction, (beat) => beat.event.kind === "turn"));
    const move = {
      ArrowLeft: key.shiftKey ? () => this.jump(this.seq - 1) : this.moves.back,
      ArrowRight: key.shiftKey ? () => this.jump(this.seq + 1) : this.moves.on,
      "[": turn(-1),
      "]": turn(1),
      Home: this.moves.start,
      End: this.moves.end,
      " ": target.matches("button, summary") ? null : this.moves.play,
    }[key.key];
    if (!move) return;
    key.preventDefault();
    move();
  }
}
