// A dashboard's filters, and what it fetches after it has loaded.
"use strict";

(() => {
  const form = byId("filters");
  const { run, section, sessions, growing } = form.dataset;

  // Another run may have other teams and sections, so it starts afresh.
  form.addEventListener("submit", async (event) => {
    const chosen = form.elements.run.value;
    if (chosen === run) return;
    event.preventDefault();
    const hasSection = await api(`/api/runs/${chosen}`).then(({ sections }) => section in sections, () => false);
    location.assign(`/runs/${chosen}${hasSection ? `/${section}` : ""}`);
  });
  form.elements.team.addEventListener("change", () => (form.elements.character.value = ""));

  // The service has escaped whatever users wrote in this markup.
  async function loadFindings(place) {
    const response = await fetch(`/runs/${run}/findings`).catch(() => null);
    if (response?.ok) place.innerHTML = await response.text();
    else place.textContent = `The findings could not be loaded. Try: turnwright findings ${run}`;
  }
  document.querySelectorAll("#findings").forEach(loadFindings);

  async function watch() {
    const now = (await api(`/api/runs/${run}`)).run;
    if (now.finished || now.sessions !== Number(sessions)) byId("fresh").hidden = false;
    else setTimeout(() => watch().catch(() => {}), 3000);
  }
  if (growing !== undefined) watch().catch(() => {});
})();
