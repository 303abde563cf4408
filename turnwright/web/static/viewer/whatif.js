// Branches a stored session at the action on show.
"use strict";

class WhatIf {
  // The event at which the branch parts, and the command that takes its place.
  #point = null;
  #command = null;
  #asking;
  // The action that was on show when the last question was put.
  #answered = null;

  // `query(values)` names the view on show, so that no request or link falls back to the GM's.
  constructor(stage, address, query) {
    Object.assign(this, { stage, address, query });
    this.picker = new Picker(byId("picker"), stage.board, (command) => this.#choose(command));
    byId("whatif").ontoggle = () => this.follow();
    byId("whatif-form").onsubmit = (submit) => {
      submit.preventDefault();
      this.#playForm(submit.target);
    };
    byId("whatif-option").onchange = ({ target }) => this.#pickOption(target);
    byId("whatif-rules").onclick = () => this.#play({ seq: this.#point, by_the_rules: true });
    byId("violations").addEventListener("click", ({ target }) => {
      const seq = target.closest("[data-violation]")?.dataset.violation;
      if (seq) this.#dispute(Number(seq));
    });
  }

  #dispute(seq) {
    byId("whatif").open = true;
    this.stage.jump(this.stage.frames.steps[seq].beat.last);
    this.#play({ seq, by_the_rules: true });
  }

  follow() {
    clearTimeout(this.#asking);
    this.#point = this.#command = null;
    this.picker.offer([]);
    byId("whatif-form").hidden = byId("whatif-rules").hidden = true;
    const { frames, seq } = this.stage;
    this.stage.board.show(frames, seq);
    // An answer is about one action, and must not stay under another.
    if (this.#answered !== frames.steps[seq].beat) this.#show(null);
    if (!byId("whatif").open || this.stage.isPlaying) return;
    const from = Math.max(frames.steps[seq].beat.first, 1);
    if (frames.beats.some((beat) => beat.first >= from && beat.event.kind !== "turn")) this.#asking = setTimeout(() => this.#prepare(seq), 150);
    else byId("whatif-choice").textContent = "Nothing was done from here on. Step back to an action.";
  }

  async #prepare(seq) {
    const found = await api(`${this.address}/alternatives?${this.query({ seq })}`).catch(showProblem);
    if (!found || seq !== this.stage.seq || !byId("whatif").open) return;
    this.#point = found.seq;
    this.stage.board.show(this.stage.frames, found.seq - 1);
    this.stage.board.effects.replaceChildren();
    this.picker.offer(found.commands);
    this.#offerOptions(found.options);
    byId("whatif-form").hidden = false;
    byId("whatif-form").elements.dice.disabled = found.hidden;
    byId("whatif-rules").hidden = !found.violation;
    this.#choose(null);
    if (found.hidden) byId("whatif-choice").textContent = "Whoever acts here has choices and dice that this view hides, so only the options can be changed.";
  }

  // Each other value of a choice is an entry. A number is one entry, whose value is then typed over.
  #offerOptions(options) {
    const entry = ({ name, summary }, value, label) => element("option", { value: `${name} = ${value}`, "data-name": name, title: summary }, label);
    const entries = (option) => (option.choices.length
      ? option.choices.filter((value) => value !== option.value).map((value) => entry(option, value, `${option.name} = ${value}`))
      : [entry(option, option.value, `${option.name} = … (now ${option.value})`)]);
    byId("whatif-option").replaceChildren(element("option", { value: "" }, "Choose…"), ...options.flatMap(entries));
  }

  #pickOption({ selectedOptions: [picked], form: { elements: { set } } }) {
    const says = byId("whatif-option-says");
    says.hidden = !picked.value;
    if (!picked.value) return;
    const { name } = picked.dataset;
    const isOther = (each) => each && each.split("=")[0].trim().replace(/^options\./, "") !== name;
    set.value = [...set.value.split(";").map((each) => each.trim()).filter(isOther), picked.value].join("; ");
    set.setSelectionRange(set.value.length - picked.value.length + `${name} = `.length, set.value.length);
    says.textContent = `${name}: ${picked.title}.`;
  }

  #choose(command) {
    this.#command = command;
    const { event } = this.stage.frames.steps[this.#point];
    const was = event.action ? `${event.actor ?? "GM"}: ${commandInWords({ ...event, using: event.using ?? [] })}` : `event ${this.#point}`;
    byId("whatif-choice").replaceChildren(...(command
      ? [element("strong", {}, commandInWords(command)), `, in place of “${was}”.`]
      : [`The board shows the moment before “${was}”. Pick another action, or keep it and change the dice or options.`]));
  }

  #playForm(form) {
    const { dice, set } = form.elements;
    this.#play({
      seq: this.#point,
      command: this.#command,
      dice: (!dice.disabled && dice.value.trim()) || null,
      set: set.value.split(";").map((each) => each.trim()).filter(Boolean),
    });
  }

  #show(beat, ...parts) {
    this.#answered = beat;
    byId("whatif-result").replaceChildren(...parts.filter(Boolean));
  }

  async #play(asked) {
    const body = { ...asked, count: Number(byId("whatif-form").elements.count.value) };
    const { beat } = this.stage.frames.steps[this.stage.seq];
    const buttons = document.querySelectorAll("#whatif-form button, #whatif-rules, [data-violation]");
    const waiting = element("progress", { "aria-label": "Playing" });
    for (const button of buttons) button.disabled = true;
    this.#show(beat, waiting);
    waiting.scrollIntoView({ block: "nearest" });
    const parts = await api(`${this.address}/whatif?${this.query({})}`, { body, once: true }).then(
      (result) => this.#told(result),
      (error) => [element("p", { class: "notice bad" }, error.message)],
    );
    for (const button of buttons) button.disabled = false;
    if (!waiting.isConnected) return;
    this.#show(beat, ...parts);
    byId("whatif-result").scrollIntoView({ block: "nearest" });
  }

  #told({ session, change, same, verdict, chances, notes, original, branch }) {
    const answer = verdict && element("p", { class: "notice" }, verdict.replace("Raise -n.", "Play each line more times."));
    if (change === "nothing") return [answer];
    return [
      answer,
      chances?.count > 0 && element("p", { class: "small muted" }, `Policies played out each line ${counted(chances.count, "time")}. They may play better or worse than people.`),
      notes.length > 0 && element("ul", { class: "small" }, notes.map((note) => element("li", {}, note))),
      same ? element("p", {}, `On the session's own dice, every event is the same. ${original.ending}`)
        : element("div", { class: "lines-compared" }, this.#line(original, "record"), this.#line(branch, "branch")),
      element("a", { class: "button", href: `/sessions/${session}?${this.query({ seq: branch.seq })}` }, "Watch the branch"),
    ];
  }

  #line({ title, winner, rounds, finished, story, by_policies }, what) {
    const result = finished ? `${winner ? `${winner} wins` : "a draw"} after ${counted(rounds, "round")}` : `the ${what} stops here, undecided`;
    const told = (lines) => lines.length > 0 && element("p", { class: "line-told", tabindex: 0 }, lines.map(({ words }) => words).join(" "));
    const invented = story.filter((line) => line.by_policies);
    return element("div", { class: "small" }, [
      element("h3", {}, `${title}${by_policies ? ", in one play by policies" : ""}: ${result}`),
      told(story.filter((line) => !line.by_policies)),
      invented.length > 0 && element("p", { class: "muted" }, "From here policies play, and this is only one way that it could go:"),
      told(invented),
    ].filter(Boolean));
  }
}
