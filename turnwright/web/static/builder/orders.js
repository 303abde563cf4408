// What the two forms beside the board share: a job of the draft, and how many sessions it plays.
"use strict";

// A tab has no room for a very large scenario. Its job then shows among the runs after a reload.
function rememberInTab(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    sessionStorage.removeItem(key);
  }
}

// One form's job. The tab remembers it, so that its card and its answer outlast a reload.
class Order {
  static #all = [];

  static get isAnyUnderWay() {
    return Order.#all.some((order) => order.card?.isUnderWay);
  }

  // How many drafts have been opened.
  #openings = 0;

  constructor(name, onChange) {
    Object.assign(this, { name, onChange, place: byId(`${name}-job`), problem: byId(`${name}-problem`) });
    Order.#all.push(this);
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
    rememberInTab(this.#key, Object.assign(this.about, more));
  }

  async #send(request, about) {
    const [key, opening] = [this.#key, this.#openings];
    this.problem.hidden = true;
    try {
      const job = await api("/api/jobs", { body: request, once: true });
      // Another draft was opened meanwhile. The card comes when its own is opened again.
      if (opening !== this.#openings) return rememberInTab(key, { ...about, request, job });
      if (job.job === this.card?.job.job) return;
      // A job whose card is replaced would go on unseen, and hold up this one.
      if (this.card?.isUnderWay) api(`/api/jobs/${this.card.job.job}`, { method: "DELETE" }).catch(() => {});
      this.#follow({ ...about, request, job });
      this.card.node.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (opening === this.#openings) this.fail(error);
    }
  }

  #restore() {
    this.#openings++;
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
  #isPlayed = false;

  // A suggested count should take at most `mostSeconds`.
  constructor(form, mostSeconds) {
    this.mostSeconds = mostSeconds;
    this.field = form.elements.sessions;
    this.field.oninput = () => (this.field.dataset.chosen = "yes");
    form.addEventListener("submit", () => (this.#isPlayed = true));
    draft.onChange((_, cause) => cause === "open" && (this.#isPlayed = false));
  }

  get value() {
    return Number(this.field.value);
  }

  get usual() {
    return Number(this.field.defaultValue);
  }

  suggest(secondsEach) {
    if (!secondsEach || this.field.dataset.chosen || this.#isPlayed || this.field === document.activeElement) return;
    const counts = [200, 150, 100, 80, 60, 50, 40, 30, 20].filter((count) => count <= this.usual);
    this.field.value = counts.find((count) => count * secondsEach <= this.mostSeconds) ?? 10;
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
