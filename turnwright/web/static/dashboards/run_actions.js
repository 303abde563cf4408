// Resuming, naming and deleting runs, in their list and under a run's heading.
"use strict";

{
  const heading = byId("manage");
  const cards = new JobCards(byId("jobs"), (job) => {
    const isUnderWay = JobCard.UNDER_WAY.includes(job.status);
    // The card has a button of its own from here on.
    for (const button of document.querySelectorAll(`[data-run="${job.run}"] [data-do="resume"]`)) button.hidden = true;
    if (heading && !isUnderWay) byId("fresh")?.removeAttribute("hidden");
  });

  const actions = {
    async resume({ run }) {
      cards.show(await api(`/api/runs/${run}/resume`, { method: "POST", once: true })).words.focus();
    },

    async name({ run, title }) {
      const field = element("label", {}, "Name", element("input", { name: "title", value: title, maxlength: 100 }));
      const rename = (fields) => api(`/api/runs/${run}/title`, { method: "PUT", body: { title: fields.title.value } });
      if (await askTo(`Name the run ${run}`, "Save", field, rename)) location.reload();
    },

    async delete({ run, title, experiment }) {
      const what = experiment ? `All the runs of this experiment and their sessions` : "Its sessions";
      const warning = element("p", {}, `${what} will be gone for good. Saved scenarios stay.`);
      const remove = () => api(`/api/runs/${run}?whole=true`, { method: "DELETE", once: true });
      if (!(await askTo(`Delete ${title ? `“${title}”` : `the run ${run}`}?`, "Delete", warning, remove))) return;
      if (heading) location.assign("/");
      else location.reload();
    },
  };

  for (const button of document.querySelectorAll("[data-do]")) {
    button.onclick = () => actions[button.dataset.do](button.closest("[data-run]").dataset).then(() => showProblem(), showProblem);
  }

  async function showJobs() {
    const { items } = await api("/api/jobs?limit=100");
    const isOurs = (job) => !heading || [heading.dataset.run, heading.dataset.group].includes(job.run);
    items.filter((job) => JobCard.UNDER_WAY.includes(job.status) && isOurs(job)).reverse().forEach((job) => cards.show(job));
  }
  showJobs().catch(showProblem);
}
