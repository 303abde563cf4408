// The builder's header: the scenario's name, saving it, and opening what was saved or played.
"use strict";

const saving = new (class {
  // The saved scenario that the draft came from, and the latest version of it that was seen.
  #base = { name: "", version: 0 };
  // The text and files as they were opened or saved. Anything else is work to keep.
  #clean = null;
  // What to note of the next opening, if it comes from here and not from the builder's own buttons.
  #opening = {};
  // The version that was opened or saved, and what the New playtest page has noted with the draft.
  #shown;
  #notes;
  #isEdited = false;
  #name = element("input", { required: true, maxlength: 100, size: 18, "aria-label": "Scenario's name", oninput: () => this.#rename() });
  #words = element("span", { id: "kept", class: "muted small", role: "status" });
  #form = element("form", { hidden: true, onsubmit: (submit) => this.#save(submit).catch(showProblem) }, this.#words, this.#name, element("button", {}, "Save"));
  keeper = new DraftKeeper("build", (error) => this.#say(error));

  constructor() {
    byId("saving").append(this.#form, element("button", { onclick: () => showSavedWork().catch(showProblem) }, "Saved work"));
    draft.onChange((_, cause) => this.#follow(cause));
    // The builder sends typed text after a pause, and a reload may come sooner.
    byId("workshop").addEventListener("input", ({ target: { id, value } }) => {
      if (id === "toml") this.#keep({ text: value });
      else if (id.startsWith("file-")) this.#keep({ files: { ...draft.files, [decodeURIComponent(id.slice(5))]: value } });
    });
    this.#restore().catch(showProblem);
  }

  openSaved({ name, text, files, version }, latest = version) {
    return this.#open({ name, text, files }, { base: { name, version: latest }, shown: version });
  }

  async openDraft(id) {
    return this.#openKept(await this.keeper.read(id));
  }

  async #restore() {
    const asked = new URLSearchParams(location.search);
    const kept = await this.keeper.restore(!asked.has("run") && !asked.has("new"));
    if (draft.isOpen || draft.waiting) return;
    if (kept) return this.#openKept(kept);
    if (asked.has("run")) return this.#open(await api(`/api/runs/${encodeURIComponent(asked.get("run"))}/scenario`), {});
  }

  #openKept(kept) {
    const { text, files, notes } = kept;
    const base = { name: notes.base ?? "", version: Number(notes.version ?? 0) };
    return this.#open({ name: notes.title ?? "scenario", text, files }, { base, shown: Number(notes.shown), kept });
  }

  async #open(opened, opening) {
    await draft.settled();
    this.#opening = opening;
    await draft.open(opened);
    this.#opening = {};
  }

  #follow(cause) {
    if (cause === "open") {
      const { base = { name: "", version: 0 }, shown, kept } = this.#opening;
      if (kept) this.keeper.resume(kept);
      else this.keeper.begin();
      [this.#base, this.#shown, this.#notes] = [base, shown, kept?.notes];
      this.#clean = kept?.notes.edited ? null : this.#contents(draft);
      this.#name.value = draft.name;
      this.#form.hidden = false;
    }
    // While typing goes on, the text is ahead of the draft, and has been kept as it is.
    const isBehind = cause === "type" && (draft.waiting || document.activeElement?.timer);
    if (!isBehind) this.#keep();
  }

  #contents({ text, files }) {
    return JSON.stringify([draft.name, text, files]);
  }

  #keep(typed = {}) {
    const now = { text: draft.text, files: draft.files, ...typed };
    const notes = { ...this.#notes, title: draft.name, base: this.#base.name, version: `${this.#base.version}`, shown: `${this.#shown || ""}` };
    this.#isEdited = this.#contents(now) !== this.#clean;
    this.keeper.keep({ ...now, notes }, this.#isEdited);
  }

  #rename() {
    if (this.#name.value.trim()) draft.name = this.#name.value.trim();
    this.#keep();
  }

  #say(error) {
    const text = error ? `Not kept yet. ${error.message}` : this.#isEdited || !this.#shown ? "Draft kept" : `Saved as version ${this.#shown}`;
    if (this.#words.textContent !== text) this.#words.textContent = text;
    this.#words.classList.toggle("unkept", Boolean(error));
  }

  async #save(submit) {
    submit.preventDefault();
    await draft.settled();
    const { name, text, files } = draft;
    const save = async (after) => {
      const saved = await api("/api/saved/scenario", { body: { name, text, files, after } });
      if (draft.name === name) draft.name = saved.name;
      [this.#base, this.#clean, this.#shown] = [{ name: saved.name, version: saved.version }, this.#contents(saved), saved.version];
      this.#keep();
    };
    try {
      await save(name === this.#base.name ? this.#base.version : 0);
    } catch (error) {
      if (error.code !== "conflict") throw error;
      if (document.querySelector("dialog.asking")) return;
      const { version } = error.details;
      const words = `${error.message} Save yours after it, and both stay in the history. Or cancel, and choose another name.`;
      await askTo("That name has another version", `Save as version ${version + 1}`, element("p", {}, words), () => save(version));
    }
  }
})();
