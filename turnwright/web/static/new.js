// Starts jobs, and shows how they are getting on.
"use strict";

(() => {
  const form = byId("order");
  const faults = byId("faults");
  const fields = form.elements;
  const UNDER_WAY = ["waiting", "running", "stopping"];
  const cards = new Map();
  let timer;

  function loadBundled() {
    fields.scenario.value = fields.bundled.value;
    fields.text.value = fields.bundled.selectedOptions[0].dataset.text;
  }

  function goToLine(number) {
    const lines = fields.text.value.split("\n");
    const start = lines.slice(0, number - 1).join("\n").length + (number > 1 ? 1 : 0);
    fields.text.focus();
    fields.text.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
    fields.text.scrollTop = (fields.text.scrollHeight * (number - 4)) / lines.length;
  }

  function showFaults(message) {
    faults.replaceChildren(...message.split("\n").map((fault) => {
      const inRuleFile = [...fields.files.files].some((file) => fault.startsWith(file.name));
      const line = inRuleFile ? null : fault.match(/\bline (\d+)/)?.[1];
      const go = line && element("button", { type: "button", class: "link", onclick: () => goToLine(+line) }, `Go to line ${line}`);
      return element("p", { class: "notice bad" }, fault, " ", go);
    }));
  }

  // A card is kept and changed in place, so that its buttons keep the keyboard's focus.
  function newCard(job) {
    const parts = {
      words: element("span", { class: "muted", role: "status" }),
      bar: element("progress", { max: job.planned, "aria-label": "Sessions played" }),
      open: element("a", { class: "button" }, "Open the dashboard"),
      cancel: element("button", { onclick: () => api(`/api/jobs/${job.job}`, { method: "DELETE" }).then(refresh, report) }, "Cancel"),
    };
    const title = element("strong", {}, `${job.is_comparison ? "Comparison" : "Playtest"} of ${job.scenario}`);
    byId("jobs").prepend(element("article", { class: "card job" },
      element("div", {}, title, parts.words, parts.bar), parts.open, parts.cancel));
    cards.set(job.job, parts);
    return parts;
  }

  function show(job) {
    const { words, bar, open, cancel } = cards.get(job.job) ?? newCard(job);
    const count = `${job.done.toLocaleString("en")} of ${job.planned.toLocaleString("en")} sessions`;
    const text = `${job.status[0].toUpperCase()}${job.status.slice(1)}: ${job.error ?? count}`;
    if (words.textContent !== text) words.textContent = text;
    bar.value = job.done;
    open.hidden = !(job.run && job.done);
    open.href = `/runs/${job.run}${job.is_comparison ? "/comparison" : ""}`;
    open.classList.toggle("primary", job.status === "done");
    cancel.hidden = !UNDER_WAY.includes(job.status);
  }

  async function refresh() {
    const { items } = await api("/api/jobs?limit=100");
    const shown = items.filter((job, place) => place < 3 || cards.has(job.job) || UNDER_WAY.includes(job.status));
    shown.reverse().forEach(show);
    clearTimeout(timer);
    if (items.some((job) => UNDER_WAY.includes(job.status))) timer = setTimeout(() => refresh().catch(report), 500);
  }

  function report(error) {
    showFaults(error.message);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const lines = (field) => field.value.split("\n").map((line) => line.trim()).filter(Boolean);
    const body = {
      scenario: fields.scenario.value,
      text: fields.text.value,
      files: await textsOf(fields.files),
      sessions: Number(fields.sessions.value),
      seed: fields.seed.value ? Number(fields.seed.value) : null,
      policies: lines(fields.policies),
      variants: lines(fields.variants),
    };
    faults.replaceChildren();
    try {
      show(await api("/api/jobs", { body }));
      window.scrollTo({ top: 0 });
      await refresh();
    } catch (error) {
      report(error);
    }
  });
  fields.bundled.addEventListener("change", loadBundled);
  // Going back to this page brings back what was typed.
  window.addEventListener("pageshow", () => {
    if (!fields.text.value) loadBundled();
    refresh().catch(report);
  });
})();
