// Settles one action, with choices from the scenario that is chosen.
"use strict";

{
  const form = byId("settle");
  const { who, deed, words, dice, result } = form.elements;
  // The field of the form for each that the service may blame.
  const FIELDS = { who: "who", action: "deed", using: "words", target: "target", dice: "dice", result: "result" };
  const TONES = { violation: "bad", unchecked: "warning", legal: "good" };
  // Only the newest answer of each kind is shown, and a ruling only for what the form still says.
  let characters = [], loads = 0, edits = 0, typing;

  const deeds = () => characters.find(({ name }) => name === who.value)?.deeds ?? [];
  const targets = () => new FormData(form).getAll("target");

  function showFault(name, message) {
    for (const node of document.querySelectorAll(".fault")) node.hidden = true;
    for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
    if (!name) return;
    Object.assign(byId(`fault-${name}`), { hidden: false, textContent: message });
    const field = form.querySelector(`[name="${name}"]`);
    if (field) field.ariaInvalid = "true";
    field?.focus();
  }

  function offer(select, labels) {
    const chosen = select.value;
    select.replaceChildren(...labels.map((label) => element("option", { value: label, selected: label === chosen }, label)));
  }

  function offerWords() {
    const known = deeds()[deed.selectedIndex]?.words ?? [];
    byId("with").hidden = words.disabled = known.length === 0;
    byId("words").textContent = `Any of ${known.join(", ")}, with + between.`;
  }

  function offerDeeds() {
    offer(deed, deeds().map(({ label }) => label));
    offerWords();
  }

  function offerCharacters() {
    const chosen = targets();
    offer(who, characters.map(({ name }) => name));
    offerDeeds();
    byId("targets").replaceChildren(...characters.map(({ name }) => element("label", { class: "check" },
      element("input", { type: "checkbox", name: "target", value: name, checked: chosen.includes(name) }), name)));
    byId("names").replaceChildren(...characters.flatMap(({ name, deeds }) => [
      element("dt", {}, name),
      element("dd", {}, deeds.filter(({ using }) => using).map(({ label }) => label).join(", ")),
    ]));
  }

  async function loadChoices() {
    const load = ++loads;
    const isWritten = byId("setting").checkValidity();
    const answer = isWritten ? await api("/api/audits/choices", { body: withSetting() }).catch((error) => ({ error })) : { characters: [] };
    if (load !== loads) return;
    showFault(answer.error && "setting", answer.error?.message);
    // A half-typed option should not cost what has been chosen.
    characters = answer.characters ?? characters;
    offerCharacters();
  }

  function ask(more = []) {
    const { action, using } = deeds()[deed.selectedIndex];
    const fields = { who: who.value, action, using: [using, !words.disabled && words.value].filter(Boolean).join("+"), dice: dice.value, result: result.value };
    return api("/api/audits/action", { body: withSetting([...Object.entries(fields), ...targets().map((name) => ["target", name]), ...more]), once: more.length > 0 });
  }

  function blame(error) {
    const name = FIELDS[error.details?.field] ?? "settle";
    showFault(name === "words" && words.disabled ? "deed" : name, error.message);
  }

  const keep = ({ target }) => once(target, () => ask([["keep", "true"]]).then(({ session }) => {
    location.assign(`/sessions/${session}`);
    return true;
  }, blame));

  function showRuling({ ruling, headline, violations, not_checked: notChecked, action }) {
    byId("ruling").replaceChildren(
      element("p", { class: `notice ${TONES[ruling]}` },
        element("strong", {}, headline),
        violations.map(({ message }) => element("span", {}, message)),
        notChecked.map((cause) => element("span", { class: "small muted" }, cause))),
      ...(action ? explanationOf(action, { event: {} }).slice(1) : []),
      element("button", { onclick: keep }, "Keep it, and open the replay"));
    byId("ruling").hidden = false;
    byId("ruling").focus();
  }

  function forgetRuling() {
    edits += 1;
    byId("ruling").hidden = true;
  }

  form.onsubmit = (submit) => {
    submit.preventDefault();
    once(form.querySelector("button"), async () => {
      const asked = edits;
      showFault(null);
      await ask().then((answer) => asked === edits && showRuling(answer), blame);
    });
  };
  form.oninput = forgetRuling;
  who.onchange = offerDeeds;
  deed.onchange = () => {
    words.value = "";
    offerWords();
  };
  byId("setting").oninput = ({ target }) => {
    forgetRuling();
    clearTimeout(typing);
    typing = setTimeout(loadChoices, target.matches("textarea") ? 700 : 0);
  };
  loadChoices();
}
