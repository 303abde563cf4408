// The sheets of a seat's characters. That of whoever has to decide is the one that is open.
"use strict";

class Sheets {
  #shown = null;
  #turnOf = null;

  show(sheets, toAct) {
    const node = byId("sheets");
    const isNewTurn = toAct !== this.#turnOf && sheets.some(({ name }) => name === toAct);
    if (JSON.stringify(sheets) === this.#shown && !isNewTurn) return;
    let open = [...node.querySelectorAll("details[open]")].map((each) => each.dataset.name);
    if (isNewTurn) open = [this.#turnOf = toAct];
    else if (!this.#shown) open = [sheets[0]?.name];
    this.#shown = JSON.stringify(sheets);
    node.hidden = !sheets.length;
    node.replaceChildren(...sheets.map((sheet) => this.#sheet(sheet, open.includes(sheet.name))));
  }

  #sheet({ name, pools, stats, skills, abilities, traits }, open) {
    const scores = (label, values) => Object.keys(values).length > 0 && element("p", { class: "small" },
      element("strong", {}, `${label} `), Object.entries(values).map((pair) => pair.join(" ")).join(" · "));
    return element("details", { open, "data-name": name },
      element("summary", {}, `${name}'s sheet`),
      element("ul", { class: "pools", "aria-label": "Pools" }, pools.map(({ label, value, most }) => element("li",
        { class: value === 0 && "spent" }, `${label} `, element("strong", {}, most === null ? `${value}` : `${value} / ${most}`)))),
      scores("Stats", stats),
      scores("Skills", skills),
      abilities.length > 0 && this.#abilities(abilities),
      traits.map((trait) => element("p", { class: "small" }, element("strong", {}, `${capitalised(trait.name)}. `), trait.says)));
  }

  #abilities(abilities) {
    const heading = (words) => element("th", { scope: "col" }, words);
    return element("table", { class: "small" },
      element("thead", {}, element("tr", {}, ["Ability", "Cost", "Range", "Uses"].map(heading))),
      element("tbody", {}, abilities.map(({ name, says, does, cost, range, uses }) => element("tr", {},
        element("th", { scope: "row" }, capitalised(name), element("div", { class: "muted" }, [says, does].filter(Boolean).join(" "))),
        [cost, range, uses].map((words) => element("td", {}, words))))));
  }
}
