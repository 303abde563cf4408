// Uploads a table log, and goes to its replay.
"use strict";

document.getElementById("audit").onsubmit = async (submit) => {
  submit.preventDefault();
  const problem = document.getElementById("problem");
  const button = submit.target.querySelector("button");
  problem.hidden = button.disabled = true;
  try {
    const { session } = await Turnwright.api("/api/audits", { body: new FormData(submit.target) });
    location.assign(`/sessions/${session}`);
  } catch (error) {
    problem.textContent = error.message;
    problem.hidden = false;
  }
  button.disabled = false;
};
