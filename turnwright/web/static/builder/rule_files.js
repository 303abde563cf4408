// The rule files that go with the scenario.
"use strict";

function showRuleFile(name, line) {
  forms.opened.add(`file:${name}`);
  panels.show("rules");
  const textarea = byId(`file-${encodeURIComponent(name)}`);
  if (textarea) selectLine(textarea, line);
}

{
  const kept = new SavedList("rules");

  function fileFold([name, text]) {
    const faults = draft.faults.filter((fault) => fault.file === name);
    const id = `file-${encodeURIComponent(name)}`;
    return forms.fold(`file:${name}`, [part("strong", {}, name)], () => [
      part("textarea", { id, rows: 14, wrap: "off", spellcheck: "false", "aria-label": name, "aria-invalid": String(faults.length > 0), ...typing(name) }, text),
      ...faults.map((fault) => remarkButton(fault, "bad")),
      part("div", { class: "buttons" },
        part("button", { class: "quiet", onclick: () => kept.keep(name, () => draft.settled().then(() => draft.files[name])) }, "Keep it"),
        part("button", { class: "quiet", onclick: () => download(name, draft.files[name]) }, "Download"),
        part("button", { class: "quiet", onclick: () => draft.edit({ edit: "detach", name }) }, "Remove")),
    ], { isFaulty: faults.length > 0 });
  }

  function keptRow({ name, version }) {
    const onclick = () => kept.text(name).then((text) => draft.edit({ edit: "attach", name, text }), showProblem);
    const use = part("button", { class: "quiet", "aria-label": `Use ${name}`, onclick }, "Use");
    return shelfRow(name, `kept, version ${version}`, use, kept.forgetButton(name));
  }

  async function makeFile(typed) {
    const name = `${typed.trim().replace(/\.toml$/i, "")}.toml`;
    const isDone = await draft.edit({ edit: "attach", name, text: draft.files[name] ?? "" });
    if (isDone) showRuleFile(name);
    return isDone;
  }

  byId("attach").onchange = async ({ target }) => {
    const files = await textsOf(target).catch(showProblem);
    target.value = "";
    if (files) draft.edit(...Object.entries(files).map(([name, text]) => ({ edit: "attach", name, text })));
  };
  panels.onPaint(() => {
    if (panels.shown !== "rules") return;
    patch(byId("files"),
      Object.entries(draft.files).map(fileFold),
      part("ul", { class: "offers" }, kept.all().map(keptRow)),
      forms.naming("A new rule file", makeFile));
  });
}
