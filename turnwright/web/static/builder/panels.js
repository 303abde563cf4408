// The tabs, undo and redo, and the way to any key's field.
"use strict";

const panels = new (class {
  shown = "cast";
  // The key of the character, wall or patch whose form was last opened.
  chosen = null;
  #tabs = [...byId("tabs").children];
  #painters = [];
  #offered = null;

  constructor() {
    for (const tab of this.#tabs) tab.onclick = () => this.show(tab.dataset.panel);
    byId("tabs").onkeydown = (press) => this.#arrow(press);
    forms.onToggle = (key, isOpen) => {
      if (/^(character|board)\./.test(key) && !key.endsWith(":more")) this.chosen = isOpen ? key : null;
      this.paint();
    };
    forms.onMade = (key, { edit }) => this.reveal(key, { focus: ["rename", "reorder"].includes(edit) ? "summary" : "input, select" });
    // What is drawn for an edit that others have overtaken would only flicker.
    draft.onChange(() => draft.waiting || this.paint());
  }

  // Called whenever the page is drawn again, unless the text is not even TOML.
  onPaint(painter) {
    this.#painters.push(painter);
  }

  show(panel) {
    if (panel !== this.shown) {
      byId("panels").scrollTop = 0;
      byId("field-help").textContent = "";
    }
    this.shown = panel;
    this.paint();
  }

  paint() {
    const { view } = draft;
    if (!view && !draft.readable) this.shown = "text";
    const hadFocus = byId("panels").contains(document.activeElement);
    byId("workshop").dataset.panel = this.shown;
    for (const tab of this.#tabs) {
      const name = tab.dataset.panel;
      const isShown = name === this.shown;
      filled(tab, { "aria-selected": String(isShown), tabindex: isShown ? "0" : "-1" });
      tab.classList.toggle("faulty", Boolean(view?.panels[name]?.some((form) => forms.isFaulty(form))));
      Object.assign(byId(`panel-${name}`), { hidden: !isShown, inert: !view && name !== "text" });
    }
    byId("felt").inert = byId("tools").inert = !view;
    if (!view) return;
    for (const [name, roots] of Object.entries(view.panels)) {
      patch(byId(`forms-${name}`), name === this.shown && roots.map((form) => forms.draw(form)));
    }
    this.#offer(view.names);
    for (const painter of this.#painters) painter(view);
    // The button that was pressed has gone with what it removed.
    if (hadFocus && document.activeElement === document.body) byId(`tab-${this.shown}`).focus({ preventScroll: true });
  }

  // Opens the panel and the folds that hold a key, and closes the others of their kind.
  reveal(key, { focus } = {}) {
    for (const [panel, roots] of Object.entries(draft.view?.panels ?? {})) {
      const way = this.#way(roots, key);
      if (!way) continue;
      way.forEach((step, depth) => {
        if (step.style === "fold") {
          for (const other of roots.flatMap((root) => (depth === 1 ? root.parts : []))) forms.opened.delete(other.key);
          forms.opened.add(step.key || step.title);
        }
        if (step.is_rare && depth) forms.opened.add(`${way[depth - 1].key}:more`);
      });
      if (/^(character|board)\./.test(key)) this.chosen = way[1]?.key;
      this.show(panel);
      const node = byId(`forms-${panel}`).querySelector(`[data-key="${CSS.escape(key)}"]`);
      if (focus) (node?.querySelector(focus) ?? node?.querySelector("summary, button"))?.focus();
      else if (node) byId("panels").scrollTop += node.getBoundingClientRect().top - byId("panels").getBoundingClientRect().top - 48;
      return;
    }
  }

  // A library's names are many, and seldom change.
  #offer(tables) {
    if (this.#offered === JSON.stringify(tables)) return;
    this.#offered = JSON.stringify(tables);
    byId("offers").replaceChildren(...Object.entries(tables).map(([table, names]) =>
      element("datalist", { id: `offer-${table}` }, names.map((value) => element("option", { value })))));
  }

  #way(within, key) {
    for (const each of within) {
      if (each.key === key) return [each];
      const rest = each.style && this.#way([...each.fields, ...each.parts], key);
      if (rest) return [each, ...rest];
    }
    return null;
  }

  #arrow(press) {
    const place = this.#tabs.indexOf(press.target);
    const wanted = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[press.key];
    if (wanted === undefined) return;
    press.preventDefault();
    const tab = this.#tabs.at(wanted % this.#tabs.length);
    tab.focus();
    tab.click();
  }
})();

byId("panels").addEventListener("focusin", ({ target }) => {
  const help = panels.shown !== "options" && target.closest(".field")?.querySelector(".help");
  byId("field-help").textContent = help ? help.textContent : "";
});
// A double click, or Enter twice in a hurry, is one press, but for adding one more of a creature.
{
  const HURRY_MILLISECONDS = 400;
  let last = {};
  byId("panels").addEventListener("click", (click) => {
    const button = click.target.closest("button");
    if (!button || button.closest("#addable")) return;
    const isRepeat = button === last.button && (draft.waiting || click.timeStamp - last.at < HURRY_MILLISECONDS);
    last = { button, at: click.timeStamp };
    if (click.detail > 1 || (isRepeat && !click.detail)) click.stopPropagation();
  }, true);
}
byId("undo").onclick = () => draft.undo();
byId("redo").onclick = () => draft.redo();
byId("problem").onclick = () => showProblem(null);
draft.onChange(() => {
  // Not `disabled`, which would drop the focus at the last step.
  byId("undo").setAttribute("aria-disabled", !draft.canUndo);
  byId("redo").setAttribute("aria-disabled", !draft.canRedo);
});
addEventListener("keydown", (press) => {
  const key = press.key?.toLowerCase();
  const { target } = press;
  // Text that has not been sent yet has the browser's own undo.
  const isTyping = target.matches("textarea") || (target.matches("input:not([type=checkbox])") && target.value !== target.defaultValue);
  if (!(press.ctrlKey || press.metaKey) || !["z", "y"].includes(key) || isTyping || !draft.isOpen) return;
  press.preventDefault();
  draft[key === "y" || press.shiftKey ? "redo" : "undo"]();
});
