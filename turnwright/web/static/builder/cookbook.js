// Adding a house rule from the cookbook: the game's own, if it has one.
"use strict";

{
  const options = [...byId("recipe").options];
  let shown;

  function preview() {
    const { toml, remark } = byId("recipe").selectedOptions[0].dataset;
    byId("recipe-remark").textContent = remark;
    byId("recipe-toml").textContent = toml;
  }

  byId("recipe").onchange = preview;
  byId("cook").onclick = () => forms.send({ edit: "recipe", title: byId("recipe").value });
  draft.onChange(() => {
    if (!draft.view) return;
    const game = options.some(({ dataset }) => dataset.game === draft.view.game) ? draft.view.game : "";
    if (game === shown) return;
    shown = game;
    byId("recipe").replaceChildren(...options.filter(({ dataset }) => dataset.game === game));
    byId("recipe").selectedIndex = 0;
    byId("recipes-for-rings").hidden = game !== "";
    preview();
  });
}
