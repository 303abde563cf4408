// The TOML, to read and to type in.
"use strict";

// Sends what is typed after a pause, or at once as the focus leaves.
function typing(file) {
  const send = ({ target }) => {
    clearTimeout(target.timer);
    target.timer = null;
    if (target.value !== target.sent) draft.type((target.sent = target.value), file);
  };
  const oninput = (input) => {
    clearTimeout(input.target.timer);
    input.target.sent = null;
    input.target.timer = setTimeout(() => send(input), 400);
  };
  return { oninput, onchange: send };
}

function showLine(line) {
  panels.show("text");
  selectLine(byId("toml"), line);
}

{
  const toml = Object.assign(byId("toml"), typing());

  function number() {
    const faulty = draft.faults.filter((fault) => !fault.file).map((fault) => fault.line);
    byId("gutter").replaceChildren(...toml.value.split("\n").map((_, place) => element("div", { class: faulty.includes(place + 1) && "faulty" }, `${place + 1}`)));
    toml.onscroll();
  }

  toml.onscroll = () => (byId("gutter").scrollTop = toml.scrollTop);
  toml.addEventListener("input", number);
  draft.onChange(() => {
    // What was typed may still be waiting, here or behind a slow edit.
    if (!toml.timer && !draft.waiting && toml.value !== draft.text) toml.value = draft.text;
    toml.setAttribute("aria-invalid", draft.faults.length > 0);
    number();
    patch(byId("text-faults"),
      draft.faults.map((fault) => remarkButton(fault, "bad", { inText: true })),
      draft.warnings.map((warning) => remarkButton(warning, "warning", { inText: true })));
  });
  byId("download").onclick = () => download(`${draft.name}.toml`, toml.value);
}
