// Playing the draft to keep, and how that run stands beside the estimate.
"use strict";

// Gives a team's rate in the draft as it is, from the estimate and the kept run together.
const winsAsItStands = (() => {
  const form = byId("keep");
  const count = new SessionCount(form, 50);
  const keeping = new Order("keep", fetchWins);
  // Once the run has ended: a team, and its rate.
  let kept = null;

  function wins(team) {
    const estimated = estimate.wins(team);
    if (kept?.team !== team || keeping.isStale) return estimated;
    return estimated ? pooled(kept, estimated).together : kept;
  }

  async function fetchWins(job) {
    const { about } = keeping;
    kept = null;
    show();
    if (job?.status !== "done") return;
    // A run may have been deleted since, which its links will say.
    const results = await api(`/api/runs/${job.run}/results`).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    if (!results || about !== keeping.about) return;
    const team = draft.teams.find(({ name, players }) => players && name in results.teams)?.name ?? Object.keys(results.teams)[0];
    kept = { team, ...results.teams[team], sessions: results.sessions };
    show();
    answer.show();
  }

  // Only once a tune has been asked for, since the form has a target whether or not its user does.
  function besideTarget() {
    const { team, vary } = balancing.about?.request ?? {};
    if (vary?.target === undefined || team !== kept.team || keeping.isStale) return null;
    const { low, high } = wins(team);
    return `That ${vary.target < low || vary.target > high ? "misses" : "is within chance of"} your target of ${percent(vary.target)}.`;
  }

  function besideEstimate() {
    const estimated = !keeping.isStale && estimate.wins(kept.team);
    if (!estimated) return null;
    const { together, isWithinChance } = pooled(kept, estimated);
    const gap = isWithinChance ? "Any gap is within chance." : "Chance gives so wide a gap about one time in 20, or less.";
    return `The estimate's ${percent(estimated.rate)} is from ${sessionsInWords(estimated.sessions)} on other dice. ${gap} Go by both together: ${rateInWords(together)}.`;
  }

  function show() {
    count.suggest(estimate.seconds.same);
    byId("keep-time").textContent = `${count.inWords} ${estimate.duration(count.value, "same")}`.trim();
    const beside = kept && [besideEstimate(), besideTarget()].filter(Boolean).join(" ");
    patch(byId("kept-answer"),
      kept && element("p", { "data-key": "verdict", class: "verdict" }, `In the report, ${kept.team} wins ${rateInWords(kept)}.`),
      // Not aloud, since it changes with each step of an estimate.
      beside && element("p", { "data-key": "beside", class: "small", "aria-live": "off" }, beside),
      keeping.staleNotice);
  }

  form.onsubmit = (submit) => {
    submit.preventDefault();
    keeping.start({ sessions: count.value }, {});
  };
  form.addEventListener("input", show);
  estimate.onFigures(show);
  draft.onChange(show);
  return wins;
})();
