// Parties or rule files that are kept in the store, for use in any scenario.
"use strict";

class SavedList {
  items = [];
  #kind;
  #isAsked = false;

  constructor(kind) {
    this.#kind = kind;
  }

  // The list is fetched when it is first wanted.
  all() {
    if (!this.#isAsked) this.#changed(async () => {});
    return this.items;
  }

  async text(name) {
    return (await api(savedAddress(this.#kind, "/version", { name }))).text;
  }

  // Under a name that is on the list, it becomes that one's latest version. `make` gives the text.
  keep(name, make, notes = {}) {
    // As the store spells it.
    const tidy = name.normalize().trim().replace(/\s+/g, " ");
    const after = this.items.find((each) => each.name === tidy)?.version ?? 0;
    return this.#changed(async () => api(`/api/saved/${this.#kind}`, { body: { name, text: await make(), after, notes } }));
  }

  forgetButton(name) {
    const onclick = () => confirm(`Delete '${name}' and its earlier versions? Scenarios that have it keep it.`)
      && this.#changed(() => api(savedAddress(this.#kind, "", { name }), { method: "DELETE" }));
    return part("button", { class: "quiet", "data-key": "forget", "aria-label": `Delete ${name}`, title: "Delete", onclick }, "×");
  }

  async #changed(change) {
    this.#isAsked = true;
    const isDone = await change().then(() => true, (error) => Boolean(showProblem(error)));
    this.items = await api(savedAddress(this.#kind, "", { limit: 1000 })).then((page) => page.items, () => this.items);
    panels.paint();
    return isDone;
  }
}
