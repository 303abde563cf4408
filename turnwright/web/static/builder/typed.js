// What is typed but is no part of the draft. The tab remembers it, so that it outlasts a reload.
"use strict";

{
  const key = () => `turnwright.typed.${saving.keeper.id}`;
  const settings = [...byId("playtesting").querySelectorAll("input, select")];
  const nameOf = (field) => `${field.form.id}.${field.name}`;
  const valueKey = (field) => (field.type === "checkbox" ? "checked" : "value");
  // A count that the page suggested is not the user's.
  const isSuggested = (field) => field.name === "sessions" && !field.dataset.chosen;

  function selectorOf(node) {
    if (node.id) return `#${CSS.escape(node.id)}`;
    const own = node.dataset.key === undefined ? node.tagName : `[data-key="${CSS.escape(node.dataset.key)}"]`;
    return `${selectorOf(node.parentNode)} > ${own}`;
  }

  function unfinished() {
    const box = document.activeElement;
    const isTyping = box.matches("#panels input:not([type=checkbox], [type=file])") && box.value !== box.defaultValue;
    return isTyping && { panel: panels.shown, folds: [...forms.opened], selector: selectorOf(box), text: box.value };
  }

  function goOnTyping({ panel, folds, selector, text }) {
    for (const fold of folds) forms.opened.add(fold);
    panels.show(panel);
    const box = document.querySelector(selector);
    box?.focus();
    if (box !== document.activeElement) return;
    box.select();
    // Unlike a value that is set, this counts as typed, so Enter or leaving the box sends it.
    document.execCommand("insertText", false, text);
  }

  addEventListener("pagehide", () => {
    const values = Object.fromEntries(settings.filter((field) => !isSuggested(field)).map((field) => [nameOf(field), field[valueKey(field)]]));
    if (draft.isOpen) sessionStorage.setItem(key(), JSON.stringify({ values, typing: unfinished() }));
  });
  draft.onChange((_, cause) => {
    const kept = cause === "open" && JSON.parse(sessionStorage.getItem(key()));
    if (!kept) return;
    sessionStorage.removeItem(key());
    for (const field of settings) {
      const value = kept.values[nameOf(field)];
      if (value === undefined || (field.options && ![...field.options].some((option) => option.value === value))) continue;
      field[valueKey(field)] = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (kept.typing) goOnTyping(kept.typing);
  });
}
