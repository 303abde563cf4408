// A person's controls: picking a command, and typing the dice for it where the table allows.
"use strict";

// "6 4 2 / 3" is two rolls. With dice of fewer than ten sides, "642" is three dice.
function readDice(text, sides) {
  return text.split("/").map((roll) => (roll.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number));
}

class Seat {
  #offered = null;

  // `give(command)` sends one, and `preview(command)` asks what it would roll.
  constructor(board, give, preview) {
    Object.assign(this, { give, preview });
    this.picker = new Picker(byId("picker"), board, (command) => this.#choose(command));
  }

  offer(commands, mayType) {
    byId("typing").hidden = !mayType;
    if (commands !== this.#offered) byId("dice").hidden = true;
    this.#offered = commands;
    this.picker.offer(commands);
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
