// One action in full: its conditions, dice, outcome and rules. And an audit's list of violations.
"use strict";

const VERDICTS = { refused: "Refused", overruled: "Stands as a ruling", mismatch: "The table's result differs", unchecked: "Not checked" };

let areRulesOpen = false;

function orderOfPlay({ order, characters, active }) {
  const standing = order.filter((name) => !characters[name].down);
  return element("ol", { class: "order", "aria-label": "The order of play" },
    standing.map((name) => element("li", { "aria-current": name === active && "true" }, name)));
}

// `step` is the one that opens the action.
function explanationOf(action, { event, state }) {
  const list = (className, items) => items.length > 0 && element("ul", { class: className }, items);
  const condition = ({ holds, words, rule }) => element("li", { class: holds === false ? "fails" : holds ? "holds" : "unchecked", title: rule },
    element("span", { class: "sign", role: "img", "aria-label": holds === false ? "fails" : holds ? "holds" : "unchecked" }, holds === false ? "✗" : holds ? "✓" : "?"), words);
  const outcome = ({ seq, words, reasons }) => {
    const faces = action.rolls.find((roll) => roll.seq === seq)?.faces ?? [];
    return element("li", {},
      faces.length > 0 && element("div", { class: "dice", "aria-hidden": "true" }, faces.map((face) => element("span", {}, face))),
      words, reasons.length > 0 && element("div", { class: "small muted" }, reasons.join(" ")));
  };
  const rule = ({ id, origin, summary, options }) => element("li", {},
    element("code", {}, id), " ", element("span", { class: "badge" }, origin),
    element("div", {}, summary.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part))),
    options.map((option) => element("div", { class: "muted" }, option.words)));
  const tags = [
    action.line && `Line ${action.line}`, VERDICTS[action.verdict], action.undone && "Undone", event.typed && "Typed dice",
  ];
  return [
    element("div", { class: "tags" }, tags.filter(Boolean).map((tag) => element("span", { class: "badge" }, tag))),
    element("h2", { class: action.undone && "undone" }, action.headline ?? inWords(action.action)),
    action.note && element("p", { class: "muted" }, `Note: ${action.note}`),
    action.today && element("p", { class: "notice warning small" }, action.today),
    list("conditions small", action.conditions.map(condition)),
    list("changes small", action.always.map(({ words, rule }) => element("li", { title: rule }, words))),
    list("outcomes", action.outcome.map(outcome)),
    list("changes small", action.changes.map(({ words }) => element("li", {}, words))),
    event.kind === "turn" && orderOfPlay(state),
    action.rules.length > 0 && element("details", { class: "small", open: areRulesOpen, ontoggle: ({ target }) => (areRulesOpen = target.open) },
      element("summary", {}, `${counted(action.rules.length, "rule")} behind it`), list("rules", action.rules.map(rule))),
  ].filter(Boolean);
}

function showViolations({ source, violations, notes = [], verdict }, goToBeat) {
  const node = byId("violations");
  const remarks = violations.some(({ message }) => message === null)
    ? [...notes, "The GM's wording is hidden from this view. Open a line to see what may be shown of it."]
    : notes;
  // An audit stored with no verdict does not say how much of the sheet was checked.
  const title = verdict ? "The audit" : "No violations found";
  node.hidden = source !== "audit";
  node.replaceChildren(
    element("h3", {}, violations.length ? counted(violations.length, "violation") : title),
    verdict ? element("p", { class: "small" }, `The sheet has ${verdict}`) : "",
    element("ul", { class: "violations" }, violations.map(({ seq, line, rule, message, follows }) => element("li", {},
      element("button", { class: "quiet", onclick: () => goToBeat(seq) }, `Line ${line}`), " ",
      element("code", {}, rule), " ", message, follows && ` This follows from line ${follows}.`, " ",
      // The what-if listens for these. A saved page has none.
      byId("whatif") && element("button", { class: "quiet", "data-violation": seq }, "Did it matter?")))),
    ...remarks.map((remark) => element("p", { class: "small muted" }, remark)),
  );
}
