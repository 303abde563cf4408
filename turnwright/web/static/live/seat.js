// A person's controls: picking a command, and typing the dice for it where the table allows.
"use strict";

// "6 4 2 / 3" is two rolls. With dice of fewer than ten sides, "642" is three dice.
function readDice(text, sides) {
  return text.split("/").map((roll) => (roll.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number));
}

class Seat {
  #offered = null;
  #question = null;

  // `give(command)` sends one, and `preview(command)` asks what it would roll.
  constructor(board, give, preview) {
    Object.assign(this, { give, preview });
    this.picker = new Picker(byId("picker"), board, (command) => this.#choose(command));
  }

  // With a `question`, the commands are its answers, or none for those who only look on.
  offer(commands, mayType, question) {
    byId("typing").hidden = !mayType;
    if (commands !== this.#offered) byId("dice").hidden = true;
    if (commands !== this.#offered || question !== this.#question) this.#ask(question, commands);
    this.#offered = commands;
    this.#question = question;
    this.picker.offer(question ? [] : commands);
  }

  #ask(question, commands) {
    byId("offer").hidden = !question;
    if (!question) return;
    const row = (label, command, ...words) => element("li", {},
      element("button", { type: "button", disabled: !command, onclick: () => this.#choose(command) }, label),
      element("span", {}, ...words));
    const options = question.options.map(({ name, says, price }) => row(capitalised(name),
      commands.find((command) => command.using[0] === name), says, price && element("span", { class: "muted" }, ` Costs ${price}.`)));
    const pass = question.asks === "reaction" && row("Let it pass", commands.find((command) => command.action === "decline"));
    byId("offer").replaceChildren(element("p", {}, question.happening), element("ul", {}, ...options, pass));
  }

  async #choose(command) {
    const form = byId("dice");
    form.hidden = true;
    const isTyping = byId("typing").querySelector("input").checked;
    const { roll } = isTyping ? await this.preview(command).catch(() => ({})) : {};
    if (!roll?.count) return this.give(command);
    byId("dice-asked").textContent = `${commandInWords(command)}: roll ${roll.count}d${roll.sides} (${roll.pool})`;
    form.onsubmit = (submit) => {
      submit.preventDefault();
      this.give({ ...command, dice: readDice(form.elements.faces.value, roll.sides) });
    };
    byId("table-rolls").onclick = () => this.give(command);
    form.reset();
    form.hidden = false;
    return form.elements.faces.focus();
  }
}
