// The choice between a bundled scenario and a pasted one, in any form that has it.
"use strict";

{
  const { scenario, text, files } = byId("pasted").closest("form").elements;
  const follow = () => {
    text.disabled = byId("pasted").hidden = scenario.value !== "";
    files.disabled = byId("rule-files").hidden = text.disabled;
    text.required = !text.disabled;
  };
  scenario.addEventListener("change", follow);
  follow();
}
