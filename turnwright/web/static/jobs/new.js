// Starts jobs, shows how they are getting on, and keeps what is typed as a draft.
"use strict";

(() => {
  const form = byId("order");
  const faults = byId("faults");
  const fields = form.elements;
  const SETTINGS = ["sessions", "seed", "policies", "variants"];
  const cards = new JobCards(byId("jobs"));
  const keeper = new DraftKeeper("new", (error) => {
    byId("kept").textContent = error ? `Not kept yet. ${error.message}` : "Draft kept.";
    byId("in-builder").href = `/build?draft=${keeper.id}`;
    byId("in-builder").hidden = Boolean(error);
    if (!error && isEdited) offerOwnDraft().selected = true;
  });
  // A file input cannot be filled again, so the rule files are held here.
  let files = {};
  let isEdited = false;

  function fill({ name, text, files: own = {}, notes = {} }) {
    [fields.scenario.value, fields.text.value, fields.files.value] = [name, text, ""];
    for (const key of SETTINGS) fields[key].value = notes[key] ?? fields[key].value;
    isEdited = Boolean(notes.edited);
    holdFiles(own);
  }

  function holdFiles(texts) {
    files = texts;
    byId("held").textContent = Object.keys(files).length ? `With ${Object.keys(files).join(", ")}.` : "";
  }

  function keep() {
    const notes = Object.fromEntries(SETTINGS.map((key) => [key, fields[key].value]));
    keeper.keep({ text: fields.text.value, files, notes: { ...notes, title: fields.scenario.value, from: fields.bundled.value } }, isEdited);
  }

  function offerDraft(id, heading) {
    const option = [...byId("drafts").children].find((each) => each.dataset.draft === id) ?? element("option", { value: `draft ${id}`, "data-draft": id });
    option.textContent = `${heading.notes.title}, edited ${savedAt(heading)}`;
    if (!option.parentNode) byId("drafts").prepend(option);
    byId("drafts").hidden = false;
    return option;
  }

  function offerOwnDraft() {
    return offerDraft(keeper.id, { saved: Date.now(), notes: { title: fields.scenario.value } });
  }

  async function startFromChoice() {
    const { value, dataset: { text, saved, draft } } = fields.bundled.selectedOptions[0];
    if (isEdited) offerOwnDraft();
    if (draft) {
      const kept = await keeper.read(draft);
      keeper.resume(kept);
      fill({ ...kept, name: kept.notes.title });
    } else {
      const start = saved ? await api(savedAddress("scenario", "/version", { name: saved })) : { name: value, text };
      keeper.begin();
      fill(start);
    }
    fields.bundled.value = value;
    keep();
  }

  async function restore() {
    const { value, dataset } = fields.bundled.selectedOptions[0];
    fill({ name: value, text: dataset.text });
    // Whatever was typed before the draft came would be written over.
    form.inert = true;
    const kept = await keeper.restore(true).finally(() => (form.inert = false));
    if (kept) {
      keeper.resume(kept);
      fill({ ...kept, name: kept.notes.title });
      if (!isEdited) fields.bundled.value = kept.notes.from;
      keep();
    }
    for (const each of (await keeper.drafts()).reverse()) offerDraft(each.name, each);
  }

  function showFaults({ message }) {
    faults.replaceChildren(...message.split("\n").map((fault) => {
      const isInScenario = fault.startsWith(`${fields.scenario.value.replace(/\.toml$/, "")}.toml`);
      const line = isInScenario && fault.match(/\bline (\d+)/)?.[1];
      const go = line && element("button", { type: "button", class: "link", onclick: () => selectLine(fields.text, +line) }, `Go to line ${line}`);
      return element("p", { class: "notice bad" }, fault, " ", go);
    }));
  }

  async function showJobs() {
    const { items } = await api("/api/jobs?limit=100");
    items.filter((job, place) => place < 3 || JobCard.UNDER_WAY.includes(job.status)).reverse().forEach((job) => cards.show(job));
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const lines = (field) => field.value.split("\n").map((line) => line.trim()).filter(Boolean);
    const body = {
      scenario: fields.scenario.value,
      text: fields.text.value,
      files: { ...files, ...(await textsOf(fields.files)) },
      sessions: Number(fields.sessions.value),
      seed: fields.seed.value ? Number(fields.seed.value) : null,
      policies: lines(fields.policies),
      variants: lines(fields.variants),
      stop_early: fields.stop_early.checked,
      fresh: fields.fresh.checked,
    };
    faults.replaceChildren();
    try {
      cards.show(await api("/api/jobs", { body, once: true }));
      window.scrollTo({ top: 0 });
    } catch (error) {
      showFaults(error);
    }
  });
  form.addEventListener("input", async ({ target }) => {
    if (target === fields.bundled) return;
    if (target === fields.files) await textsOf(target).then(holdFiles, showFaults);
    isEdited ||= !["sessions", "seed", "stop_early", "fresh"].includes(target.name);
    keep();
  });
  fields.bundled.addEventListener("change", () => startFromChoice().catch(showFaults));
  restore().then(showJobs).catch(showFaults);
})();
