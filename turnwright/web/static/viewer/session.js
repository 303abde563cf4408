// The page of a stored session. Its address always names the event and the view on show.
// A page holds one view: another is another page, so nothing of the last can stay or come late.
"use strict";

(async () => {
  const { session, seenAs } = byId("session").dataset;
  const address = `/api/sessions/${session}`;
  const asked = new URLSearchParams(location.search);
  const chooser = byId("viewer");
  const query = (values, viewer = seenAs) => new URLSearchParams({ ...values, ...(viewer !== "GM" && { as: viewer }) });
  let stage, renaming;

  // The next page may be slow to come, and this one must not show or save its view meanwhile.
  chooser.onchange = () => {
    document.body.classList.add("leaving");
    clearTimeout(renaming);
    stage?.pause();
    for (const link of document.querySelectorAll("#session a")) {
      link.search = query(Object.fromEntries([...new URLSearchParams(link.search)].filter(([key]) => key !== "as")), chooser.value);
      link.removeAttribute("title");
    }
    asked.delete("as");
    location.replace(`${location.pathname}?${query(stage ? { seq: stage.seq } : Object.fromEntries(asked), chooser.value)}`);
  };
  // A choice can be made before this script has loaded.
  if (chooser.value !== seenAs) return chooser.onchange();

  async function fetchFrames() {
    const frames = new Frames();
    const viewer = query({});
    for (;;) {
      const answer = await api(`${address}/film?since=${frames.steps.length}&limit=2000&${viewer}`);
      if (frames.extend(answer.film).steps.length >= answer.film.seq) return { ...answer, frames };
    }
  }

  // Where a link points; for an audit, its first violation.
  function opening(frames, about) {
    if (/^\d+$/.test(asked.get("seq"))) return Number(asked.get("seq"));
    const isAsked = ({ first, event }) => event.kind === "turn" && `${event.turn}` === asked.get("turn") && !frames.undone.has(first);
    return (frames.beats.find(isAsked) ?? frames.steps[about.violations[0]?.seq ?? about.parent_seq]?.beat)?.last;
  }

  const { about, setting, frames } = await fetchFrames();
  if (chooser.value !== seenAs) return;
  const linkTo = (seq) => `${location.pathname}?${query({ seq })}`;
  stage = new Stage({
    about,
    setting,
    explain: async (seq) => (await api(`${address}/explanation?${query({ seq })}`))[0],
    linkTo,
  });
  const whatIf = new WhatIf(stage, address, query);
  stage.onMove = () => {
    // Browsers refuse to change the address many times a second.
    clearTimeout(renaming);
    if (chooser.value !== seenAs) return;
    renaming = setTimeout(() => history.replaceState(null, "", linkTo(stage.seq)), 300);
    byId("save").search = query({ seq: stage.seq });
    whatIf.follow();
  };
  stage.load(frames, opening(frames, about));
})().catch(showProblem);
