// Uploads a table log, and goes to its replay.
"use strict";

byId("audit").onsubmit = async (submit) => {
  submit.preventDefault();
  const button = submit.target.querySelector("button");
  showProblem(null);
  button.disabled = true;
  try {
    const { session } = await api("/api/audits", { body: new FormData(submit.target) });
    location.assign(`/sessions/${session}`);
  } catch (error) {
    showProblem(error);
  }
  button.disabled = false;
};
