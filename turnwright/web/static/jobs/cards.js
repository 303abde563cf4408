// A card that follows one job to its end, whatever becomes of the service meanwhile.
"use strict";

class JobCard {
  static UNDER_WAY = ["waiting", "running", "stopping"];
  static #KINDS = { playtest: "Playtest", compare: "Comparison", sweep: "Sweep", tune: "Tuning", tournament: "Tournament", difficulty: "Difficulty" };
  static #STATUSES = { silent: "No answer from the service", interrupted: "Stopped with the service" };
  #timer;
  #asked = 0;
  #isRemoved = false;

  // `onChange` is called with the job whenever its status changes, and at first.
  constructor(job, { title, onChange = () => {} } = {}) {
    this.onChange = onChange;
    // The parts are kept and changed in place, so that the buttons keep the keyboard's focus.
    this.words = element("span", { class: "muted", role: "status", tabindex: -1 });
    this.bar = element("progress", { "aria-label": "Sessions played" });
    const kind = JobCard.#KINDS[job.kind].toLowerCase();
    this.open = element("a", { class: "button" }, `Open the ${kind} dashboard`);
    this.report = element("a", { class: "button", download: true }, `Download the ${kind} report`);
    this.resume = element("button", { type: "button", onclick: () => this.#order(`/api/runs/${this.job.run}/resume`, "POST") }, "Resume");
    this.cancel = element("button", { type: "button", onclick: () => this.#order(`/api/jobs/${this.job.job}`, "DELETE") }, "Cancel");
    this.problem = element("p", { class: "notice bad small", role: "alert", hidden: true });
    this.node = element("div", { class: "job" },
      element("div", {}, element("strong", {}, title ?? `${JobCard.#KINDS[job.kind]} of ${job.scenario}`), this.words, this.bar),
      this.open, this.report, this.resume, this.cancel, this.problem);
    this.#show(job);
  }

  get isUnderWay() {
    return [...JobCard.UNDER_WAY, "silent"].includes(this.job.status);
  }

  remove() {
    this.#isRemoved = true;
    clearTimeout(this.#timer);
    this.node.remove();
  }

  async #order(address, method) {
    this.problem.hidden = true;
    try {
      const job = await api(address, { method, once: method === "POST" });
      this.#asked++;
      this.#show(job);
    } catch (error) {
      if (error.code === "finished") return this.#show({ ...this.job, status: "done", done: this.job.planned, error: null });
      Object.assign(this.problem, { hidden: false, textContent: error.message });
    }
  }

  async #ask() {
    const asked = ++this.#asked;
    const job = await api(`/api/jobs/${this.job.job}`).catch((error) =>
      error.status === 404 ? this.#forgotten() : { ...this.job, status: "silent" });
    if (asked === this.#asked) this.#show(job);
  }

  // A service that has been restarted knows no job, but the store knows how far its run got.
  async #forgotten() {
    const { run, planned, is_comparison } = this.job;
    const found = run && (await api(`/api/runs/${run}${is_comparison ? "/answer" : ""}`).catch(() => null));
    const { finished, sessions } = (is_comparison ? found : found?.run) || { sessions: 0 };
    return { ...this.job, run: found && run, status: finished ? "done" : "interrupted", done: sessions, planned: finished ? sessions : planned };
  }

  #show(job) {
    if (this.#isRemoved) return;
    const isNew = job.status !== this.job?.status;
    const hadFocus = this.node.contains(document.activeElement) && document.activeElement;
    this.job = job;
    const status = JobCard.#STATUSES[job.status] ?? capitalised(job.status);
    const about = job.kind === "tune" && job.status !== "done" ? "about " : "";
    const text = `${status}: ${job.error ?? `${inFull(job.done)} of ${about}${inFull(job.planned)} sessions`}`;
    if (this.words.textContent !== text) this.words.textContent = text;
    Object.assign(this.bar, { max: job.planned || 1, value: job.done });
    this.open.hidden = !(job.run && job.done);
    this.open.href = `/runs/${job.run}${job.is_comparison ? "/comparison" : ""}`;
    this.open.classList.toggle("primary", job.status === "done");
    this.report.hidden = job.status !== "done";
    this.report.href = `/api/runs/${job.run}/report`;
    this.resume.hidden = !job.run || this.isUnderWay || job.status === "done";
    this.cancel.hidden = !JobCard.UNDER_WAY.includes(job.status);
    if (hadFocus?.hidden) this.words.focus();
    clearTimeout(this.#timer);
    if (this.isUnderWay) this.#timer = setTimeout(() => this.#ask(), job.status === "silent" ? 1500 : 500);
    // Whoever is making this card has yet to get hold of it.
    if (isNew) queueMicrotask(() => this.#isRemoved || this.onChange(job));
  }
}

// The cards of a page, one for each job however often it is announced.
class JobCards {
  #cards = [];

  constructor(place, onChange) {
    Object.assign(this, { place, onChange });
  }

  show(job) {
    const old = this.#cards.find((card) => card.job.job === job.job || (job.run && card.job.run === job.run));
    if (old?.job.job === job.job) return old;
    old?.remove();
    const card = new JobCard(job, { onChange: this.onChange });
    this.#cards = [...this.#cards.filter((each) => each !== old), card];
    card.node.classList.add("card");
    this.place.prepend(card.node);
    return card;
  }
}
