// Opens a table, and hands out its links.
"use strict";

(() => {
  const form = byId("new-table");
  const [seats, links] = ["seats", "links"].map(byId);
  const players = [["A person", "person"], ["A remote bot", "remote"], ...form.dataset.policies.split(" ").map((name) => [`AI: ${name}`, name])];
  let files = {};
  const chosenScenario = () => ({ scenario: form.elements.scenario.value, text: form.elements.text.disabled ? null : form.elements.text.value, files });

  function seatChoice(name, usual, className) {
    const options = [[usual, ""], ...players].map(([label, value]) => new Option(label, value));
    return element("label", { class: className }, name, element("select", { "data-seat": name }, options));
  }

  async function showSeats() {
    const body = chosenScenario();
    seats.replaceChildren();
    showProblem(null);
    if (!body.scenario && !body.text) return;
    const teams = await api("/api/tables/seating", { body });
    if (JSON.stringify(body) !== JSON.stringify(chosenScenario())) return;
    seats.replaceChildren(...Object.entries(teams).map(([team, members]) => element("div", {},
      seatChoice(team, "The scenario's AI", "seat whole"),
      element("details", {}, element("summary", { class: "small muted" }, "Give its characters seats of their own"),
        members.map((name) => seatChoice(name, "As the team", "seat"))))));
    seats.querySelector("select").value = "person";
  }

  function link(label, value, isAddress = true) {
    const field = element("input", { readonly: true, value, onfocus: () => field.select() });
    return element("div", { class: "link" }, element("label", {}, label, field),
      isAddress && element("a", { class: "button", href: value, target: "_blank", "aria-label": `Open: ${label}` }, "Open"));
  }

  function showLinks(opened, kinds) {
    const address = (token) => `${location.origin}/tables/${opened.session}#${token}`;
    links.replaceChildren(
      element("h2", {}, `Table ${opened.session} is open`),
      element("p", { class: "notice warning small" }, "Copy these now: they are shown only once. Whoever has a link has that seat."),
      ...Object.entries(opened.seats).map(([name, token]) => (kinds[name] === "person"
        ? link(`Player of ${name}`, address(token))
        : link(`Token for the bot that plays ${name}`, token, false))),
      link("The GM, who sees everything", address(opened.gm_token)),
      link("Spectators", address(opened.spectator_token)),
    );
    links.hidden = false;
    links.focus();
  }

  form.onsubmit = async (submit) => {
    submit.preventDefault();
    const chosen = [...seats.querySelectorAll("select")].filter((select) => select.value);
    const body = {
      ...chosenScenario(),
      seats: Object.fromEntries(chosen.map((select) => [select.dataset.seat, select.value])),
      typed_dice: form.elements.typed_dice.checked,
      turn_seconds: form.elements.turn_seconds.valueAsNumber || null,
    };
    showProblem(null);
    await api("/api/tables", { body, once: true }).then((opened) => showLinks(opened, body.seats), showProblem);
  };
  for (const button of document.querySelectorAll("[data-close]")) {
    button.onclick = async () => {
      const session = button.dataset.close;
      if (!confirm(`Close the table ${session} for good, and store its session as unfinished?`)) return;
      const closed = () => button.replaceWith(element("span", { role: "status" }, "Closed"));
      await api(`/api/tables/${session}/close`, { body: { confirm: true } }).then(closed, showProblem);
    };
  }
  let typing;
  form.elements.scenario.addEventListener("change", () => showSeats().catch(showProblem));
  form.elements.files.onchange = async () => {
    const texts = await textsOf(form.elements.files).catch(showProblem);
    files = texts ?? {};
    if (texts) showSeats().catch(showProblem);
  };
  form.elements.text.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => showSeats().catch(showProblem), 500);
  };
  showSeats().catch(showProblem);
})();
