// The form that tunes, sweeps or compares a number of the draft, or compares a rule with its absence.
"use strict";

{
  const form = byId("balance");
  const fields = form.elements;
  const count = new SessionCount(form, 90);
  const chosen = () => [...draft.numbers, ...draft.switches].find(({ path }) => path === fields.path.value);
  const isSwitch = () => typeof chosen()?.value === "boolean";
  let seed = null;
  let askedAt = 0;

  function showForm() {
    if (isSwitch()) fields.kind.value = "compare";
    for (const option of fields.kind.options) option.disabled = isSwitch() && option.value !== "compare";
    const kind = fields.kind.value;
    count.suggest(RUNS[kind] * estimate.seconds.varied);
    for (const field of form.querySelectorAll("[data-for]")) {
      field.hidden = isSwitch() || !field.dataset.for.includes(kind);
      field.querySelector("input").disabled = field.hidden;
    }
    const [team, isTune] = [fields.team.value, kind === "tune"];
    const standing = isTune && fields.target.validity.valid && alreadyMet(team, winsAsItStands(team), fields.target.value / 100);
    const isTooFew = isTune && count.value < ENOUGH_SESSIONS;
    const tooFew = isTooFew ? ` That is a first look: a tune may need ${ENOUGH_SESSIONS} to say that it meets the target. You can sharpen it afterwards.` : "";
    byId("balance-standing").textContent = standing && standing !== answer.standing ? standing : "";
    byId("balance-count").textContent = count.inWords && count.inWords + tooFew;
    byId("balance-go").textContent = { tune: "Tune", sweep: "Sweep", compare: "Compare" }[kind];
    byId("balance-time").textContent = estimate.duration(RUNS[kind] * count.value, "varied");
  }

  // Each option is its value, its words, and the heading that it stands under, if any.
  function offer(select, options) {
    const { value } = select;
    const under = (heading) => options.filter((each) => each[2] === heading).map(([key, text]) => element("option", { value: key, "data-key": key }, text));
    const headings = [...new Set(options.map((each) => each[2]))];
    patch(select, headings.flatMap((label) => (label ? element("optgroup", { label, "data-key": label }, under(label)) : under(label))));
    select.value = options.some(([key]) => key === value) ? value : options[0]?.[0];
  }

  form.onsubmit = (submit) => {
    submit.preventDefault();
    if (!chosen()) return balancing.fail(new Error("There is no number to change yet. Add someone first."));
    const { path, value: was } = chosen();
    const label = isSwitch() ? chosen().label : chosen().label.replace(": ", "'s ");
    const number = (name) => (fields[name].value === "" ? null : Number(fields[name].value));
    const vary = { path, low: number("low"), high: number("high") };
    const asked = {
      tune: [{ vary: { ...vary, target: number("target") / 100 } }, "Tuning"],
      sweep: [{ vary }, "Sweep of"],
      compare: [{ variants: [`${path}=${isSwitch() ? !was : number("value")}`] }, isSwitch() ? "With and without" : "Comparison of"],
    };
    const [body, words] = asked[fields.kind.value];
    // A double click must ask for the same dice twice, or it would start two jobs.
    const isRepeat = submit.timeStamp - askedAt < REPEAT_MILLISECONDS;
    askedAt = submit.timeStamp;
    if (seed === null || !(fields.same_dice.checked || isRepeat)) seed = Math.floor(Math.random() * 1e6);
    balancing.start({ ...body, team: fields.team.value, sessions: count.value, seed, stop_early: fields.stop_early.checked }, { title: `${words} ${label}`, path, label, was });
  };
  // A range that suited one number says nothing about the next.
  fields.path.onchange = () => ["low", "high", "value"].forEach((name) => (fields[name].value = ""));
  form.addEventListener("input", showForm);
  answer.onShow = showForm;
  estimate.onFigures(() => answer.show());
  draft.onChange((_, cause) => {
    if (cause === "open") {
      [fields.path.value, fields.team.value] = ["", ""];
      fields.path.onchange();
    }
    // While the text is not even TOML, the choices stay as they were.
    if (draft.view) {
      const numbers = draft.numbers.map(({ path, label, value, group }) => [path, `${label} (now ${value})`, group]);
      const switches = draft.switches.map(({ path, label, value }) => [path, `${label}, switched ${value ? "off" : "on"}`, "Does a rule matter?"]);
      // Second, since the other groups can be long.
      const isFirst = (option) => option[2] === numbers[0][2];
      offer(fields.path, [...numbers.filter(isFirst), ...switches, ...numbers.filter((each) => !isFirst(each))]);
      offer(fields.team, draft.teams.toSorted((one, other) => other.players - one.players).map(({ name }) => [name, name]));
    }
    answer.show();
  });
}
