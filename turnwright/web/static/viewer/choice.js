// The choice between a bundled scenario and a pasted one, in any form that has it.
"use strict";

{
  const { scenario, text } = byId("pasted").closest("form").elements;
  const follow = () => {
    text.disabled = byId("pasted").hidden = scenario.value !== "";
    text.required = !text.disabled;
  };
  scenario.addEventListener("change", follow);
  follow();
}
