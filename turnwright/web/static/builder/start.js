// Choosing a game, a bundled scenario or a file to start from.
"use strict";

{
  function offerStarts(isOffered) {
    byId("start").hidden = !isOffered;
    byId("workshop").hidden = isOffered;
    byId("history").hidden = false;
    byId("another").setAttribute("aria-expanded", isOffered);
    byId("another").textContent = isOffered ? "Back to this one" : "Start another";
  }

  async function start(opened, panel) {
    panels.shown = panel;
    if (await draft.open(opened)) byId(`tab-${panels.shown}`).focus();
  }

  for (const button of byId("start").querySelectorAll("[data-text]")) {
    const { name, text, panel } = button.dataset;
    button.onclick = () => start({ name, text }, panel);
  }
  byId("own-files").onchange = async ({ target }) => {
    const files = (await textsOf(target).catch(showProblem)) ?? {};
    const names = Object.keys(files);
    // Of several, the scenario is the one that no other names.
    const isNamedBy = (name, other) => other !== name && ['"', "'"].some((quote) => files[other].includes(name + quote));
    const main = names.find((name) => !names.some((other) => isNamedBy(name, other))) ?? names[0];
    const { [main]: text, ...others } = files;
    target.value = "";
    if (main) start({ name: main.replace(/\.toml$/i, ""), text, files: others }, "cast");
  };
  byId("another").onclick = () => offerStarts(byId("start").hidden);
  draft.onChange((_, cause) => {
    if (cause !== "open") return;
    forms.opened.clear();
    offerStarts(false);
  });
}
