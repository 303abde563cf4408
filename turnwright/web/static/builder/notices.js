// Under the board: what to do next, what the book makes of the fight, and every fault.
"use strict";

// A fault or a warning, as a button that leads to its field, or else to its line.
function remarkButton(remark, tone, { inText } = {}) {
  const { file, line, key, message, shown_at: field } = remark;
  const onclick = () => {
    if (file) showRuleFile(file, line);
    else if (field && !inText) panels.reveal(field, { focus: "input, select" });
    else showLine(line);
  };
  const place = [file, (inText || !field || file) && line && `line ${line}`, key].filter(Boolean).join(", ");
  return part("button", { class: `remark ${tone}`, onclick }, place && part("strong", {}, `${place}: `), message);
}

{
  const note = (key, ...words) => part("p", { class: "remark", "data-key": key }, ...words);

  function budgetInWords({ fights, low, moderate, high }) {
    const weighed = fights.map(({ xp, label }) => (xp === null ? "XP unknown" : `${inFull(xp)} XP, ${label === "beyond" ? "beyond high" : label}`));
    const budgets = [low, moderate, high].map(inFull);
    return note("budget", "By the book: ", part("strong", {}, weighed.join("; ")), `. This party's budgets are ${budgets[0]} (low), ${budgets[1]} (moderate) and ${budgets[2]} (high).`);
  }

  draft.onChange(() => {
    const { view, warnings } = draft;
    const faults = draft.faults.filter((fault) => !view?.to_do.some((step) => step.key === fault.key));
    patch(byId("standing"),
      !view && note("unread", "The text cannot be read, so the board and the forms are as they last were. ",
        draft.readable && part("button", { class: "quiet", onclick: () => draft.goBack() }, "Go back to that text")),
      draft.remarks.map((remark) => note(remark, remark)),
      view?.to_do.slice(0, 1).map((step) => note("next", part("strong", {}, "Next: "), `${step.says} `,
        part("button", { class: "quiet choose", onclick: () => panels.show("library") }, "Choose"))),
      faults.map((fault) => remarkButton(fault, "bad")),
      view?.budget && budgetInWords(view.budget),
      warnings.slice(0, 5).map((warning) => remarkButton(warning, "warning")),
      warnings.length > 5 && note("more", `${counted(warnings.length - 5, "more warning")}, under TOML.`));
  });
}
