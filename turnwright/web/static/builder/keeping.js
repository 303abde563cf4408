// Playing the draft to keep, and how that run stands beside the estimate.
"use strict";

{
  const form = byId("keep");
  const count = new SessionCount(form, 50);
  const keeping = new Order("keep", fetchWins);
  // Once the run has ended: a team, and its rate.
  let kept = null;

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
    const beside = kept && besideEstimate();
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
}
