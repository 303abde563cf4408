// The page of a stored session. Its address always names the event and the view on show.
"use strict";

(async () => {
  const address = `/api/sessions/${byId("session").dataset.session}`;
  const asked = new URLSearchParams(location.search);
  const chooser = byId("viewer");
  if ([...chooser.options].some((option) => option.value === asked.get("as"))) chooser.value = asked.get("as");
  const query = (values) => new URLSearchParams({ ...values, ...(chooser.value !== "GM" && { as: chooser.value }) });

  async function fetchFilm() {
    const film = new Film();
    const viewer = query({});
    for (;;) {
      const screening = await Turnwright.api(`${address}/film?since=${film.steps.length}&limit=2000&${viewer}`);
      if (film.extend(screening.film).steps.length >= screening.film.seq) return { ...screening, film };
    }
  }

  // Where a link points; for an audit, its first violation.
  function opening(film, about) {
    if (/^\d+$/.test(asked.get("seq"))) return Number(asked.get("seq"));
    const isAsked = ({ first, event }) => event.kind === "turn" && `${event.turn}` === asked.get("turn") && !film.undone.has(first);
    return (film.beats.find(isAsked) ?? film.steps[about.violations[0]?.seq ?? about.parent_seq]?.beat)?.last;
  }

  const { about, setting, film } = await fetchFilm();
  const linkTo = (seq) => `${location.pathname}?${query({ seq })}`;
  const stage = new Stage({
    about,
    setting,
    explain: async (seq) => (await Turnwright.api(`${address}/explanation?${query({ seq })}`))[0],
    linkTo,
  });
  const whatIf = new WhatIf(stage, address);
  let renaming;
  stage.onMove = () => {
    // Browsers refuse to change the address many times a second.
    clearTimeout(renaming);
    renaming = setTimeout(() => history.replaceState(null, "", linkTo(stage.seq)), 300);
    byId("save").href = `${address}/html?${query({})}`;
    whatIf.follow();
  };
  stage.load(film, opening(film, about));
  chooser.onchange = async () => {
    const viewer = chooser.value;
    const seen = await fetchFilm().catch(showProblem);
    if (seen && viewer === chooser.value) stage.load(seen.film, stage.seq);
  };
})().catch(showProblem);
