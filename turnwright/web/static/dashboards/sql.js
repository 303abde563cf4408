// The SQL console. The query is kept in the address's fragment, so that a link can share it.
"use strict";

(() => {
  const form = byId("console");
  const status = byId("status");
  const answer = byId("answer");
  const { sql, run, csv } = form.elements;

  // A whole number that is too large for JavaScript keeps the digits that the service sent.
  const reviver = (key, value, { source } = {}) =>
    (/^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? JSON.rawJSON(source) : value);
  const isNumeric = (value) => typeof value === "number" || JSON.isRawJSON?.(value);

  function cell(value) {
    if (value === null) return element("td", { class: "muted" }, "NULL");
    if (isNumeric(value)) return element("td", { class: "number" }, JSON.stringify(value));
    return element("td", {}, typeof value === "object" ? JSON.stringify(value) : String(value));
  }

  async function query() {
    const { columns, rows, truncated, limit } = await api("/api/sql", { body: { sql: sql.value }, reviver });
    const isNumber = (at) => rows.some((row) => isNumeric(row[at]));
    const head = columns.map((name, at) => element("th", { class: isNumber(at) && "number" }, name));
    const table = element("table", {},
      element("thead", {}, element("tr", {}, head)),
      element("tbody", {}, rows.map((row) => element("tr", {}, row.map(cell)))));
    answer.replaceChildren(element("div", { class: "card" },
      element("div", { class: "scroll rows", tabindex: 0, role: "region", "aria-label": "Result" }, table)));
    const count = counted(rows.length, "row");
    if (limit === "bytes") return `The first ${count}; more would make the result too large. Select fewer columns.`;
    return truncated ? `The first ${count}; there are more.` : `${count}.`;
  }

  async function downloadCsv() {
    const body = JSON.stringify({ sql: sql.value, max_rows: 10000 });
    const response = await fetch("/api/sql.csv", { method: "POST", body });
    if (!response.ok) throw (await response.json()).error;
    download("query.csv", await response.blob());
    return "Downloaded.";
  }

  async function attempt(work) {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    status.textContent = "Running…";
    history.replaceState(null, "", `#${new URLSearchParams({ sql: sql.value })}`);
    try {
      status.textContent = await work();
    } catch (error) {
      status.textContent = "";
      answer.replaceChildren(element("pre", { class: "notice bad", role: "alert" }, error.message));
    }
    form.ariaBusy = "false";
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(query);
  });
  csv.addEventListener("click", () => attempt(downloadCsv));
  sql.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run.click();
  });
  for (const example of document.querySelectorAll("[data-sql]")) {
    example.addEventListener("click", () => {
      sql.value = example.dataset.sql;
      run.click();
    });
  }
  sql.value = new URLSearchParams(location.hash.slice(1)).get("sql") ?? sql.value;
})();
