// What the two forms beside the board share: a job of the draft, and how many sessions it plays.
"use strict";

// One form's job. The tab remembers it, so that its card and its answer outlast a reload.
class Order {
  constructor(name, onChange) {
    Object.assign(this, { name, onChange, place: byId(`${name}-job`), problem: byId(`${name}-problem`) });
    addEventListener("pagehide", () => this.card && this.remember({ job: this.card.job }));
    draft.onChange((_, cause) => cause === "open" && this.#restore());
  }

  get #key() {
    return `turnwright.${this.name}.${saving.keeper.id}`;
  }

  get isStale() {
    return Boolean(this.about) && this.about.of !== draft.contents;
  }

  get staleNotice() {
    return this.isStale && element("p", { "data-key": "stale", class: "notice warning small" }, "The scenario has been edited since this was played.");
  }

  async start(body, about) {
    await draft.settled();
    if (draft.faults.length) return this.fail(new Error(`The scenario cannot be played yet. ${draft.faults[0].message}`));
    await this.#send({ scenario: draft.name, text: draft.text, files: draft.files, ...body }, { ...about, of: draft.contents });
  }

  // The text and the dice are the last job's, so the service reuses its sessions.
  repeat(changes) {
    return this.#send({ ...this.about.request, ...changes }, this.about);
  }

  fail(error) {
    Object.assign(this.problem, { hidden: false, textContent: error.message });
  }

  remember(more) {
    sessionStorage.setItem(this.#key, JSON.stringify(Object.assign(this.about, more)));
  }

  async #send(request, about) {
    this.problem.hidden = true;
    try {
      const job = await api("/api/jobs", { body: request, once: true });
      if (job.job === this.card?.job.job) return;
      // A job whose card is replaced would go on unseen, and hold up this one.
      if (this.card?.isUnderWay) api(`/api/jobs/${this.card.job.job}`, { method: "DELETE" }).catch(() => {});
      this.#follow({ ...about, request, job });
      this.card.node.scrollIntoView({ block: "nearest" });
    } catch (error) {
      this.fail(error);
    }
  }

  #restore() {
    this.problem.hidden = true;
    const about = JSON.parse(sessionStorage.getItem(this.#key));
    this.#follow(about?.request ? about : null);
  }

  #follow(about) {
    this.card?.remove();
    this.about = about;
    this.card = about && new JobCard(about.job, { title: about.title, onChange: (job) => this.#hear(job) });
    this.place.replaceChildren(this.card?.node ?? "");
    if (!about) this.onChange(null);
  }

  #hear(job) {
    this.remember({ job });
    this.onChange(job).catch((error) => this.fail(error));
  }
}

// A form's count of sessions. A slow fight starts with fewer, until its user has chosen a count or played one.
class SessionCount {
  static #PATIENCE_SECONDS = 90;
  #isPlayed = false;

  constructor(form) {
    this.field = form.elements.sessions;
    this.field.oninput = () => (this.field.dataset.chosen = "yes");
    form.addEventListener("submit", () => (this.#isPlayed = true));
  }

  get value() {
    return Number(this.field.value);
  }

  get usual() {
    return Number(this.field.defaultValue);
  }

  suggest(runs) {
    if (!estimate.seconds || this.field.dataset.chosen || this.#isPlayed || this.field === document.activeElement) return;
    const counts = [200, 100, 50, 20].filter((count) => count <= this.usual);
    this.field.value = counts.find((count) => count * runs * estimate.seconds <= SessionCount.#PATIENCE_SECONDS) ?? 10;
  }

  get inWords() {
    if (!this.field.validity.valid) return "";
    const isLowered = !this.field.dataset.chosen && this.value < this.usual;
    // No rate has a wider interval than an even one.
    const points = Math.ceil(100 * (rateOf(this.value / 2, this.value).high - 0.5));
    const lowered = isLowered ? `Lowered from ${this.usual} to ${this.value}, since this is slow to play. ` : "";
    return `${lowered}With ${sessionsInWords(this.value)}, a rate is known to about ±${points} points.`;
  }
}
