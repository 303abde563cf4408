// The answer of a tune, a sweep or a comparison, with the buttons that apply it or sharpen it.
"use strict";

// About how many runs each kind plays.
const RUNS = { tune: 9, sweep: 8, compare: 2 };
// With so many sessions, a tune can always tell whether it has met its target.
const ENOUGH_SESSIONS = Number(byId("balance").dataset.enough);
// What to do after a tune, by its outcome.
const ADVICE = {
  out_of_reach: "Try a wider range, or another number.",
  too_few: "So that value is a first guess, from all the values that were tried. Apply it and the estimate will check it, or sharpen it.",
};

// Null unless the scenario as it stands, whose rate was `found`, is within chance of the target.
function alreadyMet(team, found, target) {
  if (!found || target < found.low || target > found.high) return null;
  const advice = found.sessions >= ENOUGH_SESSIONS ? "so nothing needs changing" : "but too rough to say that it is balanced";
  return `As it stands, ${team} wins ${rateInWords(found)}. That is within chance of ${percent(target)}, ${advice}.`;
}

const balancing = new Order("balance", (job) => answer.fetch(job));

const answer = new (class {
  #found = null;
  // What it says of the scenario as it stands, if that needs no change.
  standing = null;
  onShow = () => {};

  async fetch(job) {
    const { about } = balancing;
    this.#found = null;
    this.show();
    if (!job?.run || !job.done || balancing.card.isUnderWay) return;
    const found = await api(`/api/runs/${job.run}/answer?${new URLSearchParams({ called: about.label })}`);
    if (about !== balancing.about) return;
    this.#found = found;
    this.show();
    // An answer to apply comes first.
    balancing.card.open.classList.remove("primary");
  }

  show() {
    this.standing = this.#found && this.#standing();
    patch(byId("answer"), this.#found ? this.#parts() : []);
    this.onShow();
  }

  get #now() {
    return [...draft.numbers, ...draft.switches].find(({ path }) => path === balancing.about.path)?.value;
  }

  #valueOf(tried) {
    return tried.changes[0]?.value ?? balancing.about.was;
  }

  // By whichever has played the most of it.
  #standing() {
    const { team, tried, chosen } = this.#found;
    const { was, request } = balancing.about;
    if (!chosen || balancing.isStale || this.#now !== was) return null;
    const rates = [winsAsItStands(team), ...[chosen, ...tried].filter((each) => this.#valueOf(each) === was)].filter(Boolean);
    const [best] = rates.toSorted((one, other) => other.sessions - one.sessions);
    // A rough rate must not talk anyone out of the tune's value.
    return best?.sessions >= ENOUGH_SESSIONS || this.#valueOf(chosen) === was ? alreadyMet(team, best, request.vary.target) : null;
  }

  #parts() {
    const { verdict, team, tried, chosen, outcome, reused, sessions } = this.#found;
    // A value that was tried is the baseline over again, if it is the one that the draft had.
    const rows = tried.filter((each) => each.changes.length || !tried.some(({ changes }) => changes[0]?.value === balancing.about.was));
    const table = element("ul", { class: "chances", "aria-label": `Wins for ${team} at each value` }, rows.map((each) => this.#row(each)));
    return [
      this.standing && element("p", { "data-key": "standing", class: "verdict" }, this.standing),
      element("p", { "data-key": "verdict", class: this.standing ? "small" : "verdict" }, verdict),
      chosen?.death && element("p", { "data-key": "death", class: "small" }, `The chance of a death is then ${percent(chosen.death.rate)} (`, between(chosen.death), ")."),
      outcome in ADVICE && element("p", { "data-key": "advice", class: "muted small" }, ADVICE[outcome]),
      reused > 0 && element("p", { "data-key": "reused", class: "muted small" }, `Reused: ${inFull(reused)} of ${inFull(sessions)} sessions, from stored runs that played the same.`),
      balancing.staleNotice,
      chosen && this.#applyChosen(this.#valueOf(chosen)),
      chosen ? element("details", { open: byId("answer").querySelector("details")?.open }, element("summary", { class: "small" }, "Every value that was tried"), table) : table,
      ...this.#sharpening(),
    ];
  }

  #row(tried) {
    const value = this.#valueOf(tried);
    const word = value === this.#now ? "In use" : "Apply";
    const switched = typeof value === "boolean" && (value ? "With it" : "Without it");
    return element("li", { "data-key": tried.run },
      element("span", {}, switched || `At ${value}`, tried.changes.length ? " " : ", as it was ", this.#applyButton(value, word, { class: "slight", "aria-label": `${word}: ${switched || value}` })),
      element("strong", {}, percent(tried.rate)), rateBar(tried, "--accent"), between(tried),
      tried.death && [element("span", { class: "small" }, `A death: ${percent(tried.death.rate)}`), between(tried.death)]);
  }

  #applyChosen(value) {
    const { label, was } = balancing.about;
    const inUse = value === was ? `No change: ${label} stays at ${value}` : `Applied: ${label} is ${value}`;
    return this.#applyButton(value, value === this.#now ? inUse : `Apply: ${label} at ${value}`, { class: !this.standing && "primary", id: "apply", "data-key": "apply" });
  }

  #applyButton(value, words, attributes) {
    return part("button", { type: "button", "aria-disabled": String(value === this.#now), ...attributes, onclick: () => value !== this.#now && this.#apply(value) }, words);
  }

  async #apply(value) {
    const { isStale } = balancing;
    if (!(await draft.set(balancing.about.path, value))) return;
    // Only what was varied has changed, so the answer still holds.
    if (!isStale) balancing.remember({ of: draft.contents });
    this.show();
  }

  #sharpening() {
    const { finished, outcome } = this.#found;
    const { request, job } = balancing.about;
    const { defaultValue: usual, max } = byId("balance").elements.sessions;
    const sessions = Math.max(usual, 2 * request.sessions);
    if (!finished || outcome === "out_of_reach" || balancing.isStale || sessions > max) return [];
    const onclick = async () => {
      // A comparison that stopped early would stop there again. A tune cuts short only what is far off.
      await balancing.repeat({ sessions, stop_early: request.stop_early && job.kind === "tune" });
      balancing.card.words.focus();
    };
    return [
      part("button", { type: "button", "data-key": "sharpen", onclick }, `Sharpen it, with ${inFull(sessions)} sessions a value`),
      // Not aloud, since it changes with each step of an estimate.
      element("p", { "data-key": "wait", class: "muted small", "aria-live": "off" }, `What was played is reused. ${estimate.duration(RUNS[job.kind] * (sessions - request.sessions), "varied")}`),
    ];
  }
})();
