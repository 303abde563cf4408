// The session in sentences. Each one leads to its event.
"use strict";

class Story {
  #lines = [];
  #current = [];
  #thrown = [];

  constructor(node, goTo) {
    this.node = node;
    node.replaceChildren();
    node.onclick = (click) => {
      const line = click.target.closest("li");
      if (line) goTo(Number(line.dataset.seq));
    };
  }

  show(frames, seq) {
    if (this.#lines.length <= frames.last) this.#write(frames);
    for (const line of this.#current) line.removeAttribute("aria-current");
    this.#current = this.#lines.slice(frames.steps[seq].beat.first, seq + 1).filter(Boolean);
    for (const line of this.#current) line.setAttribute("aria-current", "true");
    // Not scrollIntoView, which would move the page as well.
    const latest = this.#lines.slice(0, seq + 1).findLast(Boolean);
    if (latest) this.node.scrollTop = latest.offsetTop - this.node.clientHeight * 0.6;
  }

  #write(frames) {
    for (const { seq, text, event, beat } of frames.steps.slice(this.#lines.length)) {
      // The rolls that a command names as thrown by hand may come after the next turn has begun.
      if (event.kind === "command") this.#thrown = (event.thrown ?? []).map(String);
      const place = event.kind === "roll" ? this.#thrown.indexOf(`${event.actor},${event.purpose}`) : -1;
      if (place >= 0) this.#thrown.splice(place, 1);
      const isTyped = place >= 0 || (event.kind === "roll" && beat.event.typed);
      const line = text && element("li", { class: `told-${event.kind}`, "data-seq": seq },
        text, isTyped && element("span", { class: "badge" }, "typed"));
      this.#lines.push(line);
      // One press of Undo may take several commands back. The last says where play returns to.
      if (event.kind === "undo" && this.node.lastChild?.classList.contains("told-undo")) {
        this.node.lastChild.remove();
        line.textContent = `The GM takes several actions back, and play returns to turn ${event.turn}.`;
      }
      if (line) this.node.append(line);
    }
    for (const seq of frames.undone) this.#lines[seq]?.classList?.add("undone");
  }
}
