// The estimate beside the board. It starts by itself, and each edit replaces it.
"use strict";

const estimate = new (class {
  #page = randomKey();
  #address = `/api/estimates/${this.#page}`;
  // What the figures are of, or null if the draft cannot be played.
  #of;
  #timer;
  #requests = Promise.resolve();
  #isStarted = false;
  // How long a session takes, once that is known: of the draft as it is, and with a number varied.
  seconds = { same: null, varied: null };
  // Whether this one has shared the processor with a job, so that its pace is not the usual one.
  #isSlowed = false;
  // The latest answer, unless the draft has been edited since.
  #latest = null;
  #listeners = [];

  constructor() {
    draft.onChange(() => this.#follow());
    // A hidden page's timers are slowed so much that the service takes it for closed.
    document.addEventListener("visibilitychange", () => !document.hidden && this.#of && this.#later(() => this.#start(), 0));
  }

  onFigures(listener) {
    this.#listeners.push(listener);
  }

  // A team's rate in the draft as it is. Null at first, when it would be within chance of anything.
  wins(team) {
    const { sessions, chances } = this.#latest?.figures ?? {};
    const found = chances?.find((chance) => chance.what === "win" && chance.team === team);
    return found && (sessions >= 20 || this.#latest.status === "done") ? { ...found, sessions } : null;
  }

  duration(sessions, what) {
    const seconds = sessions * this.seconds[what];
    if (!seconds) return "";
    return `Roughly ${seconds < 90 ? `${Math.max(5, 5 * Math.round(seconds / 5))} seconds` : `${inFull(Math.round(seconds / 60))} minutes`}.`;
  }

  #follow() {
    const of = draft.faults.length ? null : draft.contents;
    if (of === this.#of) return;
    [this.#of, this.#latest, this.#isSlowed] = [of, null, false];
    // Old figures stay in place, so that the page does not jump, but are marked as old.
    byId("chances").classList.add("stale");
    byId("watch").hidden = true;
    byId("played").textContent = of && byId("chances").firstChild ? "These figures are from before the last edit." : "";
    this.#say(of ? "Playing…" : "It starts by itself once the scenario can be played.");
    if (of) return this.#later(() => this.#start(), 250);
    byId("chances").replaceChildren();
    this.#later(() => this.#isStarted && api(this.#address, { method: "DELETE" }).then(() => null, () => null), 0);
  }

  #start() {
    this.#isStarted = true;
    return api(this.#address, { method: "PUT", body: { text: draft.text, files: draft.files, name: draft.name } });
  }

  // Requests go one at a time, so that an old start cannot overtake a new one.
  #later(request, milliseconds) {
    const of = this.#of;
    const ifCurrent = (use) => (value) => of === this.#of && use(value);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#requests = this.#requests.then(ifCurrent(request)).then(ifCurrent((found) => found && this.#show(found)), ifCurrent((error) => this.#fail(error)));
    }, milliseconds);
  }

  #fail(error) {
    if (error.status !== 404) this.#say(error.message);
    // The service is away, or has been restarted.
    if (!error.status || error.status === 404) this.#later(() => this.#start(), error.status ? 0 : 2000);
  }

  #say(text) {
    if (byId("estimating").textContent !== text) byId("estimating").textContent = text;
  }

  #show(found) {
    const { status, error, figures: { sessions, seconds, pace, rounds, chances } } = found;
    if (status === "running") this.#later(() => api(this.#address), 400);
    const summary = chances.length && `${chances[0].label}: ${percent(chances[0].rate)}.`;
    this.#say(error ?? { running: "Playing…", done: `Done. ${summary}`, cancelled: "Paused while this page is out of sight." }[status]);
    if (status === "cancelled" && !document.hidden) this.#later(() => this.#start(), 1000);
    if (!sessions) return;
    const watching = (index) => `/estimates/${this.#page}/${index}`;
    byId("chances").classList.remove("stale");
    patch(byId("chances"), chances.map((chance) => this.#row(chance, watching)));
    byId("played").textContent = `${sessionsInWords(sessions)} of ${rounds.toFixed(1)} rounds on average, with 95% intervals. None is stored.`
      + (chances.some(({ what }) => what === "death") ? " A total loss counts as a death." : "");
    // Workers finish in any order, so the session that was kept need not be number 0.
    const examples = chances.map(({ example }) => example).filter((index) => index !== null);
    Object.assign(byId("watch"), { hidden: !examples.length, href: watching(Math.min(...examples)) });
    this.#isSlowed ||= Order.isAnyUnderWay;
    // One step's pace may be lucky, and other values give the AI new cases to rehearse.
    if (pace && !(this.#isSlowed && this.seconds.same)) this.seconds = { same: Math.max(seconds / sessions, pace), varied: Math.max(seconds / sessions, 2 * pace) };
    this.#latest = found;
    for (const listener of this.#listeners) listener();
  }

  #row(chance, watching) {
    const { what, team, label, rate, example } = chance;
    const series = `--series-${(draft.teams.findIndex(({ name }) => name === team) % 8) + 1}`;
    const watch = example !== null && element("a", { href: watching(example), target: "_blank", "aria-label": `Watch a session: ${label}` }, "Watch");
    return element("li", { "data-key": label },
      element("span", {}, label, " ", watch), element("strong", {}, percent(rate)),
      rateBar(chance, { win: series, draw: "--neutral" }[what] ?? "--bad"), between(chance));
  }
})();
