// Whole parties: those that were kept, and those of the bundled scenarios.
"use strict";

{
  const kept = new SavedList("party");

  function keep(name, team) {
    const make = async () => {
      await draft.settled();
      return (await api("/api/builder/party", { body: { text: draft.text, files: draft.files, team: team.name } })).text;
    };
    return kept.keep(name, make, { game: draft.view.game, members: team.members.join(", ").slice(0, 120) });
  }

  panels.onPaint((view) => {
    const team = draft.teams.find((each) => each.players) ?? draft.teams[0];
    if (!team || panels.shown !== "library") return patch(byId("parties"));
    const bring = (name, edit) => teamButtons(name, edit)[draft.teams.indexOf(team)];
    const own = kept.all().filter(({ notes }) => (notes.game ?? view.game) === view.game).map(({ name, notes }) =>
      shelfRow(name, notes.members ?? "", bring(name, async () => ({ edit: "party", text: await kept.text(name) })), kept.forgetButton(name)));
    const about = ({ level, from }) => (level ? `level ${level}, which you can change once they are added` : `from ${from}`);
    // Once there is a party, another ready-made one is hardly wanted.
    const ready = team.members.length ? [] : view.parties.map((party) => shelfRow(party.name, about(party), bring(party.name, () => party.edit)));
    patch(byId("parties"),
      part("h2", {}, "The party"),
      part("ul", { class: "offers" }, own, ready),
      team.members.length > 0 && part("div", { class: "keeping" },
        view.panels.cast.find((form) => form.title === team.name).fields.map((field) => forms.field(field)),
        forms.naming("A name to keep it under", (name) => keep(name, team), { button: "Keep" })));
  });
}
