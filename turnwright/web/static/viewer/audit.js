// Uploads a table log, and goes to its replay.
"use strict";

// The scenario and its options, with more fields after them.
function withSetting(fields = []) {
  const data = new FormData(byId("setting"));
  for (const [name, value] of fields) data.append(name, value);
  return data;
}

// While `work` is under way a second press does nothing. A disabled button would lose the focus.
async function once(button, work) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  const isLeaving = await work();
  if (!isLeaving) button.ariaDisabled = null;
}

// The Back button may bring the page back just as it was left.
addEventListener("pageshow", () => document.querySelectorAll("button").forEach((button) => (button.ariaDisabled = null)));

byId("audit").onsubmit = (submit) => {
  submit.preventDefault();
  if (!byId("setting").reportValidity()) return;
  once(submit.target.querySelector("button"), async () => {
    showProblem(null);
    try {
      const { session } = await api("/api/audits", { body: withSetting(new FormData(submit.target)), once: true });
      location.assign(`/sessions/${session}`);
      return true;
    } catch (error) {
      return showProblem(error);
    }
  });
};
