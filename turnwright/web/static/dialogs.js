// Dialogs. The browser keeps the focus within one, and gives it back when it closes.
"use strict";

function openDialog(title, ...contents) {
  const id = `dialog-${randomKey()}`;
  const dialog = element("dialog", { class: "asking", "aria-labelledby": id, onclose: () => dialog.remove() }, element("h2", { id }, title), ...contents);
  // The second half of a double click lands on whatever the first has opened.
  dialog.addEventListener("click", (click) => {
    if (click.detail < 2) return;
    click.preventDefault();
    click.stopPropagation();
  }, true);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// Asks before doing `work`, which is given the form's fields. Gives whether it was done.
function askTo(title, button, contents, work) {
  const problem = element("p", { class: "notice bad", role: "alert", hidden: true });
  const form = element("form", { class: "stack" }, contents, problem,
    element("div", { class: "row" },
      element("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      element("button", { class: "primary" }, button)));
  const dialog = openDialog(title, form);
  form.onsubmit = async (submit) => {
    submit.preventDefault();
    try {
      await work(form.elements);
      dialog.close("done");
    } catch (error) {
      Object.assign(problem, { hidden: false, textContent: error.message });
    }
  };
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")));
}
