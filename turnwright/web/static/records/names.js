// Merges the ticked names, or parts them again.
"use strict";

byId("names").onsubmit = async (submit) => {
  submit.preventDefault();
  const form = new FormData(submit.target);
  const names = form.getAll("names");
  if (!names.length) return showProblem(new Error("Tick the names first."));
  const into = submit.submitter.value === "merge" ? form.get("into").trim() || names[0] : null;
  const address = `/api/runs/${submit.target.dataset.run}/names`;
  await api(address, { body: { names, into }, once: true }).then(() => location.reload(), showProblem);
};
