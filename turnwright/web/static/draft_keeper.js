// Keeps what a page is editing as a draft in the store, where it outlasts the page and the service.
// Until the service has a change, the browser holds it too.
"use strict";

const savedAddress = (kind, part, query) => `/api/saved/${kind}${part}?${new URLSearchParams(query)}`;
const savedAt = ({ saved }) => new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

class DraftKeeper {
  static #UNSENT = "turnwright.draft.";
  // Two tabs may hold changes to one draft.
  #prefix = `${DraftKeeper.#UNSENT}${randomKey()}.`;
  // As {name, after}: the draft's id and its last version.
  #slot = null;
  // The latest contents of each slot that the service has yet to get.
  #unsent = new Map();
  #sending = null;
  #timer;

  // `page` says which page's drafts these are. `onStatus` hears null, or why a draft is not kept.
  constructor(page, onStatus) {
    Object.assign(this, { page, onStatus });
    addEventListener("pagehide", () => this.flush());
  }

  get id() {
    return this.#slot?.name;
  }

  // Those with work in them, newest first.
  async drafts() {
    await this.flush();
    return (await api(savedAddress("draft", "", { limit: 1000 }))).items.filter(({ notes }) => notes.edited);
  }

  // The draft that the address names, or else with `orLatest` this page's last. Null if none.
  async restore(orLatest) {
    const moved = await this.#sendLeftovers();
    const asked = new URLSearchParams(location.search).get("draft");
    const latest = !asked && orLatest && (await api(savedAddress("draft", "", { limit: 1000 }))).items.find(({ notes }) => notes.page === this.page);
    const name = moved.get(asked) ?? asked ?? latest?.name;
    return name ? this.read(name).catch((error) => (error.status === 404 ? null : Promise.reject(error))) : null;
  }

  async read(name) {
    await this.flush();
    return api(savedAddress("draft", "/version", { name }));
  }

  // Call it only once the page shows that draft, or what the page still shows would be kept over it.
  resume({ name, version }) {
    this.#use({ name, after: version });
  }

  // What comes next is another draft. The service clears away old ones that hold no work.
  begin() {
    this.#use({ name: randomKey(), after: 0 });
  }

  keep({ text, files, notes }, edited) {
    if (!this.#slot) this.begin();
    this.#unsent.set(this.#slot, { text, files, notes: { ...notes, page: this.page, edited: edited ? "yes" : "" } });
    this.#hold(this.#slot);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), 200);
  }

  flush() {
    return (this.#sending ??= this.#sendAll().finally(() => (this.#sending = null)));
  }

  async #sendAll() {
    // One that is refused does not hold up the others.
    for (const slot of this.#unsent.keys()) await this.#sendSlot(slot).catch(this.onStatus);
    clearTimeout(this.#timer);
    if (this.#unsent.size) this.#timer = setTimeout(() => this.flush(), 2000);
  }

  // Until the service has what was last kept in it.
  async #sendSlot(slot) {
    while (this.#unsent.has(slot)) {
      const contents = this.#unsent.get(slot);
      const { name, version } = await this.#send({ ...contents, name: slot.name, after: slot.after });
      this.#release(this.#prefix + slot.name);
      Object.assign(slot, { name, after: version });
      if (slot === this.#slot) this.#use(slot);
      if (this.#unsent.get(slot) === contents) this.#unsent.delete(slot);
      else this.#hold(slot);
    }
    if (!this.#unsent.size) this.onStatus(null);
  }

  // If another tab has changed the draft, this one's becomes a draft of its own.
  #send(body) {
    return api("/api/saved/draft", { body }).catch((error) => {
      if (error.code !== "conflict") throw error;
      return api("/api/saved/draft", { body: { ...body, name: randomKey(), after: 0 } });
    });
  }

  // What a page was closed too soon to send. Gives the id that each has ended up under.
  async #sendLeftovers() {
    const moved = new Map();
    for (const [key, held] of this.#stored((storage) => Object.entries(storage)) ?? []) {
      if (!key.startsWith(DraftKeeper.#UNSENT)) continue;
      const body = JSON.parse(held);
      const sent = await this.#send(body).catch(this.onStatus);
      if (!sent) continue;
      moved.set(body.name, sent.name);
      if (localStorage.getItem(key) === held) this.#release(key);
    }
    return moved;
  }

  #use(slot) {
    this.#slot = slot;
    history.replaceState(null, "", `${location.pathname}?draft=${encodeURIComponent(slot.name)}`);
  }

  #hold(slot) {
    const held = JSON.stringify({ ...this.#unsent.get(slot), name: slot.name, after: slot.after });
    this.#stored((storage) => storage.setItem(this.#prefix + slot.name, held));
  }

  #release(key) {
    this.#stored((storage) => storage.removeItem(key));
  }

  // A browser may have no room, or be set to keep nothing. The store is then the only copy.
  #stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }
}
