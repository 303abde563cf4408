// Choosing among legal commands: an action, and then a square, a token or one of its buttons.
"use strict";

function commandInWords({ action, using, targets, to }) {
  const parts = [capitalised(action), using.join(" + "), targets.length && `→ ${targets.join(", ")}`, to && `${action === "use" ? "at" : "to"} ${to.join(", ")}`];
  if (action === "decline") return "Let it pass";
  return parts.filter(Boolean).join(" ");
}

// Each ability that is aimed at a spot has a button of its own, since a click can mean only one.
const groupOf = ({ action, using, to }) => (action === "use" && to ? `use ${using[0]}` : action);

class Picker {
  #commands = [];
  #action = null;
  #target = null;

  // `choose(command)` is called with what was picked, which for a square need not be legal.
  constructor(node, board, choose) {
    Object.assign(this, { node, board, choose });
    board.onPick = (spot, name) => this.#pick(spot, name);
  }

  offer(commands) {
    if (commands === this.#commands || commands.length + this.#commands.length === 0) return;
    this.#commands = commands;
    this.#select(this.#usualAction(), null);
  }

  #usualAction() {
    return this.#commands.find((command) => command.to && command.action !== "use")?.action ?? null;
  }

  #of(action) {
    return this.#commands.filter((command) => groupOf(command) === action);
  }

  #pick(spot, name) {
    const aimed = this.#commands.filter((command) => command.targets.includes(name));
    const chosen = aimed.filter((command) => groupOf(command) === this.#action);
    const mover = this.#of(this.#action).find((command) => command.to);
    // Someone who has fallen may be a target, and their square may still be walked on to.
    const isFree = mover && this.#of(this.#action).some(({ to }) => `${to}` === `${spot}`);
    if (mover?.action === "use") this.choose({ ...mover, to: spot });
    else if (chosen.length === 1) this.choose(chosen[0]);
    else if (aimed.length && !isFree) this.#select(chosen.length ? this.#action : null, name);
    else if (mover && name !== mover.actor) this.choose({ ...mover, to: spot });
    else if (this.#commands.length) this.#select(this.#usualAction(), null);
  }

  #select(action, target) {
    const hadFocus = this.node.contains(document.activeElement);
    this.#action = action;
    this.#target = target;
    const fitting = this.#commands.filter((command) => (!action || groupOf(command) === action) && (!target || command.targets.includes(target)));
    const spots = action ? fitting.filter((command) => command.to).map((command) => command.to) : [];
    // While a square is being chosen, a click on a token still shows what can be done to it.
    const aimable = target ? [target] : (spots.length ? [] : fitting).flatMap((command) => command.targets);
    this.board.hint(spots, aimable);
    this.board.svg.classList.toggle("picking", this.#commands.length > 0);
    const actions = [...new Set(this.#commands.map(groupOf))].sort((a, b) => (a === "end") - (b === "end"));
    this.node.replaceChildren(
      element("div", { class: "choices", role: "group", "aria-label": "Actions" }, actions.map((each) => this.#actionButton(each))),
      element("div", { class: "choices options", role: "group", "aria-label": "Options" }, spots.length ? this.#spotForm(fitting[0]) : this.#options(fitting)),
    );
    if (hadFocus) this.node.querySelector("[aria-pressed=true], button")?.focus({ preventScroll: true });
  }

  #actionButton(action) {
    const [first, ...others] = this.#of(action);
    const isPlain = !others.length && !first.to && !first.targets.length && !first.using.length;
    return element("button", {
      type: "button",
      "aria-pressed": !isPlain && `${action === this.#action}`,
      onclick: () => (isPlain ? this.choose(first) : this.#select(action, null)),
    }, { end: "End turn", decline: "Let it pass" }[action] ?? capitalised(action));
  }

  #options(fitting) {
    if (!this.#action && !this.#target) return [];
    // The rules let one attack a teammate, but that should not be the first button, nor look like the rest.
    const atAlly = ({ actor, targets }) => targets.some((name) => name !== actor && this.board.teamOf(name) === this.board.teamOf(actor));
    return [...fitting].sort((a, b) => atAlly(a) - atAlly(b)).map((command) => element("button",
      { type: "button", onclick: () => this.choose(command) }, `${commandInWords(command)}${atAlly(command) ? " (ally)" : ""}`));
  }

  #spotForm(mover) {
    const [x, y] = ["x", "y"].map((axis, index) => element("input", {
      type: "number", min: 0, max: this.board.size[index] - 1, required: true, "aria-label": axis, placeholder: axis,
    }));
    const onsubmit = (submit) => {
      submit.preventDefault();
      this.choose({ ...mover, to: [x.valueAsNumber, y.valueAsNumber] });
    };
    const isAimed = mover.action === "use";
    const where = `a ${this.board.isGrid ? "square" : "spot"} or a token`;
    return element("form", { class: "choices", onsubmit },
      element("span", { class: "small muted" }, `${isAimed ? `Aim ${mover.using[0]}: click` : "Click"} ${where}, or type a position:`),
      x, y, element("button", {}, isAimed ? "Aim" : "Go"));
  }
}
