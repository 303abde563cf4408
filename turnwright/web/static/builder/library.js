// Finding someone to add: by a search, or from a pasted stat block.
"use strict";

// A button for each team, which sends the edit that `edit` gives for it.
function teamButtons(what, edit) {
  return draft.teams.map(({ name: team }, place) => part("button", {
    class: "quiet join", "data-key": team, style: `--team: ${teamColour(place)}`, "aria-label": `Add ${what} to ${team}`,
    onclick: () => Promise.resolve(edit()).then((made) => draft.edit({ ...made, team, stage: map.stage }), showProblem),
  }, `+ ${team}`));
}

function shelfRow(name, about, ...buttons) {
  return part("li", { "data-key": `${name} ${about}` },
    part("div", {}, part("strong", {}, name), " ", part("span", { class: "muted small" }, about)),
    part("div", { class: "buttons" }, ...buttons));
}

{
  let found = null;
  let asked = null;
  let timer = null;

  function paint() {
    const { rows, total, hint } = found;
    byId("found").textContent = `${total ? `${rows.length < total ? `${rows.length} of ` : ""}${total} found.` : "Nobody found."} ${hint}`;
    patch(byId("addable"), rows.map(({ name, about, missing, edit }) =>
      shelfRow(name, missing.length ? `${about} · not played: ${missing.join("; ")}` : about, teamButtons(name, () => edit))));
  }

  // Only the game, the creatures that it knows and the teams' levels bear on what is found.
  async function search() {
    if (!draft.view) return;
    const words = byId("search").value;
    const levels = draft.view.panels.cast.flatMap((form) => form.fields.map((field) => field.value));
    const question = JSON.stringify([words, levels, draft.view.game, draft.view.names.creature.length, Object.keys(draft.files)]);
    if (question === asked) return;
    asked = question;
    try {
      const answer = await api("/api/builder/library", { body: { text: draft.text, files: draft.files, words } });
      if (asked === question) paint((found = answer));
    } catch (error) {
      asked = null;
      showProblem(error);
    }
  }

  byId("search").oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, 150);
  };
  panels.onPaint((view) => {
    if (panels.shown !== "library") return;
    byId("stat-blocks").hidden = !view.reads_stat_blocks;
    byId("search").placeholder = view.search_examples;
    patch(byId("stat-block-teams"), teamButtons("the stat block", () => ({ edit: "statblocks", text: byId("stat-block").value })));
    if (found) paint();
    search();
  });
}
