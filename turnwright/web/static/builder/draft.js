// The scenario that is being built. The service makes every edit, and this keeps the result.
"use strict";

const draft = new (class {
  name = "";
  // Empty until something is opened.
  text = "";
  // Each rule file's TOML, by its name.
  files = {};
  // Each has a `message`, and where known a `file`, a `line` and a `key`. With none, it can be played.
  faults = [];
  warnings = [];
  // What can be tuned, as {path, label, value}.
  numbers = [];
  // The scenario's own rules, likewise. A value says whether the rule is on.
  switches = [];
  // As {name, players, members}.
  teams = [];
  // What to draw. While the text is not even TOML it is null, and `readable` is the last that was.
  view = null;
  readable = null;
  // What the last edit had to say, and the key of what it made.
  remarks = [];
  made = null;
  isOpen = false;
  // How many changes are still on their way.
  waiting = 0;
  #listeners = [];
  #queue = Promise.resolve();
  #past = [];
  #future = [];
  #typedAt = 0;

  // Called after each change, with the draft and the cause: "open", "edit", "type", "undo" or "redo".
  // After a "refusal" nothing has changed.
  onChange(listener) {
    this.#listeners.push(listener);
  }

  // Equal for two drafts with the same text and files.
  get contents() {
    return JSON.stringify([this.text, this.files]);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  open({ name, text, files = {} }) {
    return this.#inTurn("open", async () => {
      await this.#send({ text, files });
      Object.assign(this, { name, isOpen: true, readable: this.view && this.#snapshot() });
      [this.#past, this.#future] = [[], []];
    });
  }

  // `path` is dotted, as for --set.
  set(path, value) {
    return this.edit({ edit: "set", path, value });
  }

  // Several edits are undone as one.
  edit(...edits) {
    return this.#inTurn("edit", async () => {
      const before = this.#snapshot();
      await this.#send({ ...before, edits });
      this.#remember(before);
    });
  }

  // The scenario's new text, or that of the rule file `file`. It is kept even if nothing answers.
  type(text, file) {
    return this.#inTurn("type", () => {
      const before = this.#snapshot();
      const isNewBurst = Date.now() - this.#typedAt > 2000;
      Object.assign(this, file ? { files: { ...this.files, [file]: text } } : { text });
      if (isNewBurst) this.#remember(before);
      this.#typedAt = Date.now();
      return this.#send(this.#snapshot());
    });
  }

  // The faulty text is one undo away.
  goBack() {
    return this.#inTurn("edit", async () => {
      const before = this.#snapshot();
      await this.#send(this.readable);
      this.#remember(before);
    });
  }

  undo() {
    return this.#inTurn("undo", () => this.#travel(this.#past, this.#future));
  }

  redo() {
    return this.#inTurn("redo", () => this.#travel(this.#future, this.#past));
  }

  // Once every change that was asked for has been made.
  async settled() {
    while (this.waiting) await this.#queue.catch(() => {});
  }

  async #travel(from, to) {
    if (!from.length) return;
    const before = this.#snapshot();
    await this.#send(from.at(-1));
    from.pop();
    to.push(before);
    this.#typedAt = 0;
  }

  #snapshot() {
    return { text: this.text, files: this.files };
  }

  #remember(before) {
    this.#typedAt = 0;
    if (JSON.stringify(before) === JSON.stringify(this.#snapshot())) return;
    [this.#past, this.#future] = [[...this.#past.slice(-199), before], []];
  }

  async #send(body) {
    Object.assign(this, await api("/api/builder/edit", { body }));
    if (this.view) this.readable = this.#snapshot();
  }

  // One at a time, since each starts from the text that the last has left. Gives whether it worked.
  #inTurn(cause, change) {
    this.waiting++;
    const turn = async () => {
      const error = await change().then(() => null, (refusal) => refusal);
      this.waiting--;
      showProblem(error);
      if (error) Object.assign(this, { remarks: [], made: null });
      for (const listener of this.isOpen ? this.#listeners : []) listener(this, error && cause !== "type" ? "refusal" : cause);
      return !error;
    };
    return (this.#queue = this.#queue.then(turn, turn));
  }
})();
