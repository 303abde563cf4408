// Uploads a log, and says what became of it.
"use strict";

function showImport(result) {
  const skipped = new Map();
  for (const { why } of result.skipped) skipped.set(why, (skipped.get(why) ?? 0) + 1);
  const added = result.added ?? (result.new ? result.events : 0);
  const held = result.evenings && ` It has ${counted(result.evenings, "evening")} and ${counted(result.fights, "fight")}.`;
  byId("imported").replaceChildren();
  filled(byId("imported"), {},
    element("h2", {}, result.name ?? "An exported session"),
    element("p", {}, added ? `Added ${counted(added, "event")}.` : "Nothing in it is new.", held),
    [...result.notes, ...(result.warnings ?? [])].map((note) => element("p", { class: "notice small" }, note)),
    element("ul", { class: "small muted" }, [...skipped].map(([why, count]) => element("li", {}, `${inFull(count)} skipped: ${why}`))),
    element("a", { class: "button primary", href: `/runs/${result.run}` }, "Open the dashboard"),
  );
  byId("imported").hidden = false;
  byId("imported").focus();
}

// A log is a file or a folder, so choosing one lets go of the other.
byId("file").onchange = () => { byId("folder").value = ""; };
byId("folder").onchange = () => { byId("file").value = ""; };

byId("import").onsubmit = async (submit) => {
  submit.preventDefault();
  const button = submit.target.querySelector("button");
  showProblem(null);
  byId("imported").hidden = button.disabled = true;
  button.textContent = "Importing…";
  await api("/api/imports", { body: new FormData(submit.target) }).then(showImport, showProblem);
  button.textContent = "Import";
  button.disabled = false;
};
