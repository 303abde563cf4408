// The dialog of all that is saved: drafts, and scenarios, parties and rule files with their history.
"use strict";

async function showSavedWork() {
  const KINDS = { scenario: "Scenarios", draft: "Drafts", party: "Parties", rules: "Rule files" };
  const read = (kind, name, version) => api(savedAddress(kind, "/version", { name, version }));
  const team = () => (draft.teams.find((each) => each.players) ?? draft.teams[0])?.name;
  // The word on each kind's button, and what it does with a version.
  const uses = {
    scenario: ["Open", async ({ name, version }, latest) => saving.openSaved(await read("scenario", name, version), latest)],
    draft: ["Open", ({ name }) => saving.openDraft(name)],
    party: team() && ["Add", async ({ name, version }) => draft.edit({ edit: "party", text: (await read("party", name, version)).text, team: team() })],
    rules: draft.view && ["Use", async ({ name, version }) => draft.edit({ edit: "attach", name, text: (await read("rules", name, version)).text })],
  };
  const lists = element("div", { class: "stack" });
  const button = (word, of, onclick, more) => element("button", { "aria-label": `${word} ${of}`, onclick, ...more }, word);
  const row = (title, note, ...buttons) =>
    element("li", {}, element("div", {}, element("strong", {}, title), element("span", { class: "muted small" }, note)), ...buttons);

  function useButton(kind, of, heading, latest) {
    const [word, use] = uses[kind] || [];
    return word && button(word, of, () => {
      dialog.close();
      use(heading, latest).catch(showProblem);
    });
  }

  async function toggleHistory(kind, latest, { currentTarget: toggle }) {
    const isShown = toggle.getAttribute("aria-expanded") === "true";
    toggle.setAttribute("aria-expanded", !isShown);
    const { items } = isShown ? {} : await api(savedAddress(kind, "/history", { name: latest.name, limit: 1000 }));
    toggle.parentNode.querySelector("ul")?.remove();
    const version = (each) => row(`Version ${each.version}`, savedAt(each), useButton(kind, `version ${each.version} of ${each.name}`, each, items[0].version));
    if (items) toggle.parentNode.append(element("ul", { class: "saved" }, items.map(version)));
  }

  async function forget(kind, { name }, title) {
    const warning = element("p", {}, `${kind === "draft" ? "It" : "Every version of it"} will be gone for good. Runs keep what they played.`);
    if (!(await askTo(`Delete “${title}”?`, "Delete", warning, () => api(savedAddress(kind, "", { name }), { method: "DELETE" })))) return;
    await fill();
    close.focus();
  }

  function entry(kind, each) {
    const title = kind === "draft" ? each.notes.title : each.name;
    const isOpen = kind === "draft" && each.name === saving.keeper.id;
    const of = kind === "draft" ? `the draft of ${title}` : title;
    return row(title, `${kind === "draft" ? "edited" : `version ${each.version},`} ${savedAt(each)}${isOpen ? ", open now" : ""}`,
      !isOpen && useButton(kind, of, each, each.version),
      kind !== "draft" && each.version > 1 && button("History", `of ${of}`, (click) => toggleHistory(kind, each, click).catch(showProblem), { "aria-expanded": "false" }),
      !isOpen && button("Delete", of, () => forget(kind, each, title).catch(showProblem)));
  }

  async function fill() {
    const sections = await Promise.all(Object.entries(KINDS).map(async ([kind, heading]) => {
      const all = kind === "draft" ? await saving.keeper.drafts() : (await api(savedAddress(kind, "", { limit: 1000 }))).items;
      return all.length && element("section", {}, element("h3", {}, heading), element("ul", { class: "saved" }, all.map((each) => entry(kind, each))));
    }));
    const nothing = element("p", { class: "muted" }, "Nothing yet. Whatever you edit is kept here as a draft, and Save gives it a name and a history.");
    lists.replaceChildren(...(sections.some(Boolean) ? sections.filter(Boolean) : [nothing]));
  }

  await fill();
  if (document.querySelector("dialog.asking")) return;
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  const dialog = openDialog("Saved work", lists, element("div", { class: "row" }, close));
}
