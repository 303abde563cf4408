// What a seat is asked besides its turn: an answer to an offer, or the faces of its own dice.
"use strict";

// With dice of fewer than ten sides, "642" is three dice. Null if it holds anything but faces.
function readFaces(text, sides) {
  if (!/^[\d\s,;+]*$/.test(text)) return null;
  return (text.match(sides < 10 ? /\d/g : /\d{1,3}/g) ?? []).map(Number);
}

class Seat {
  #asked = null;
  #request = null;

  // `give(command)` sends one, and promises whether the table took it. `preview` promises its chances.
  constructor(give, preview) {
    Object.assign(this, { give, preview });
    byId("own-dice").onchange = ({ target }) => give({ action: "own dice", using: [target.checked ? "on" : "off"] }, { always: true });
  }

  show(view, isNow) {
    byId("typing").hidden = !view.typed_dice || view.ended || ["gm", "spectator"].includes(view.you.kind);
    byId("own-dice").checked = view.own_dice;
    this.#ask(isNow ? view.offer : null, view.commands);
    this.#askForDice(isNow ? view.roll : null);
  }

  // The commands are its answers, or none for those who only look on.
  #ask(question, commands) {
    byId("offer").hidden = !question;
    const asked = JSON.stringify([question, question && commands]);
    const isNew = asked !== this.#asked;
    this.#asked = asked;
    if (!question || !isNew) return;
    const row = (label, command, ...words) => element("li", {},
      element("button", { type: "button", disabled: !command, onclick: () => this.give(command) }, label),
      element("span", {}, ...words), command && this.#chancesOf(command));
    const options = question.options.map(({ name, says, price }) => row(capitalised(name),
      commands.find((command) => command.using[0] === name), says, price && element("span", { class: "muted" }, ` Costs ${price}.`)));
    const pass = question.asks === "reaction" && row("Let it pass", commands.find((command) => command.action === "decline"));
    byId("offer").replaceChildren(element("p", {}, question.happening), element("ul", {}, ...options, pass));
  }

  #chancesOf(command) {
    const place = element("div", { class: "small odds" });
    // Its own side is in harm's way already, so a warning would blame the answer.
    this.preview(command).then(({ chances }) => place.append(...chancesInWords(chances, { warn: false })), () => {});
    return place;
  }

  #askForDice(roll) {
    const [form, dice] = [byId("dice"), roll?.dice];
    byId("lead-up").hidden = !roll?.story.length;
    byId("lead-up").textContent = roll?.story.join(" ") ?? "";
    form.hidden = !dice;
    const isNew = dice && dice.request !== this.#request;
    this.#request = dice?.request;
    if (!isNew) return;
    const again = dice.thrown_again ? ". After a die that is re-rolled or explodes, type its next throw" : "";
    byId("dice-asked").textContent = `${roll.actor}'s ${dice.purpose}: roll ${dice.count}d${dice.sides} (${dice.pool})${again}`;
    const answer = { action: "roll dice", using: [dice.request] };
    form.onsubmit = async (submit) => {
      submit.preventDefault();
      const faces = readFaces(form.elements.faces.value, dice.sides);
      if (!faces) showRefusal("Type the faces as numbers, with spaces between them.");
      if (!faces || !(await this.give({ ...answer, dice: [faces] }))) form.elements.faces.focus();
    };
    byId("table-rolls").onclick = () => this.give(answer);
    form.reset();
    form.elements.faces.focus();
  }
}

function showRefusal(words) {
  byId("refusal").hidden = !words;
  byId("refusal").textContent = words ?? "";
}
