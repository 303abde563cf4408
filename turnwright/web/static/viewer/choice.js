// The choice between a bundled scenario and a pasted one, in any form that has it.
"use strict";

{
  const { scenario, text } = document.getElementById("pasted").closest("form").elements;
  const follow = () => {
    text.disabled = document.getElementById("pasted").hidden = scenario.value !== "";
    text.required = !text.disabled;
  };
  scenario.addEventListener("change", follow);
  follow();
}
