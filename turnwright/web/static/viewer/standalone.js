// Starts the viewer from the data inside a single HTML file.
"use strict";

(async () => {
  const { setting, views, start } = await unpacked("data").json();
  const chooser = byId("viewer");
  const options = [...chooser.options];
  const linked = () => Number(location.hash.match(/^#seq=(\d+)$/)?.[1] ?? start ?? stage.frames.start);
  let stage, renaming;

  // Each view gets a stage of its own, so that nothing of the last one stays on show.
  function open(seq) {
    const viewer = chooser.value;
    const { about, met, frames, explanations } = views.find((view) => view.viewers.includes(viewer));
    const offered = ["GM", "spectator", viewer, ...met];
    chooser.replaceChildren(...options.filter((option) => offered.includes(option.value)));
    chooser.value = viewer;
    stage?.pause();
    stage = new Stage({
      about,
      setting,
      explain: async (at) => explanations.findLast((action) => action.seq <= at),
      linkTo: (at) => `#seq=${at}`,
    });
    stage.onMove = () => {
      // So that a reload or a bookmark comes back here. Browsers refuse it many times a second.
      clearTimeout(renaming);
      renaming = setTimeout(() => history.replaceState(null, "", `#seq=${stage.seq}`), 300);
    };
    stage.load(new Frames().extend(frames), seq);
  }

  open();
  stage.show(linked());
  chooser.onchange = () => open(stage.seq);
  window.onhashchange = () => stage.jump(linked());
})().catch(showProblem);
