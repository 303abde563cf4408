// Putting a command together from the table's forms: an action, then its targets, spot and words.
// The rules stay on the server, which previews each draft.
"use strict";

class Composer {
  #forms = [];
  #view = null;
  #form = null;
  #targets = [];
  #drafts = 0;
  #isMouse = true;

  // `give(command)` sends one, and `preview(command)` promises its refusal or its chances.
  constructor(board, give, preview) {
    Object.assign(this, { board, give, preview, draft: byId("draft") });
    this.marks = board.svg.insertBefore(shape("g", { class: "draft-marks" }), board.pieces);
    board.onPick = (spot, name) => this.#pick(spot, name);
    board.svg.addEventListener("pointerdown", (press) => { this.#isMouse = press.pointerType === "mouse"; });
    this.draft.oninput = ({ target }) => this.#edit(target);
    this.draft.onsubmit = (submit) => {
      submit.preventDefault();
      give(this.#command());
    };
    byId("cancel").onclick = () => {
      byId("desk").focus({ preventScroll: true });
      this.#select(this.#usualForm());
    };
  }

  // A draft outlives a view in which nothing has happened, such as that of a pause.
  offer(view, forms) {
    const isSame = view.seq === this.#view?.seq && forms.length === this.#forms.length;
    this.#view = view;
    if (isSame) return;
    this.#forms = forms;
    this.#targets = [];
    const isHindered = (form) => form.hindrance && !form.repeats.length;
    const place = (form) => (form.action === "end") - (form.action === "rest");
    const buttons = (some) => some.toSorted((a, b) => place(a) - place(b)).map((form) => this.#button(form));
    byId("actions").replaceChildren(...buttons(forms.filter((form) => !isHindered(form))));
    byId("hindered").replaceChildren(...buttons(forms.filter(isHindered)));
    byId("not-now").hidden = !forms.some(isHindered);
    byId("composer").hidden = !forms.length;
    this.board.svg.classList.toggle("picking", forms.length > 0);
    this.#select(this.#usualForm());
  }

  #usualForm() {
    return this.#forms.find((form) => form.is_move && form.takes_spot) ?? null;
  }

  #button(form) {
    const isEnd = form.action === "end";
    return element("button", {
      type: "button",
      class: form.action === "rest" && "primary",
      "data-form": !isEnd && this.#forms.indexOf(form),
      title: form.hindrance,
      onclick: () => (isEnd ? this.give({ actor: this.#view.to_act, action: "end" }) : this.#select(form, this.#targets)),
    }, isEnd ? "End turn" : capitalised(form.label));
  }

  #select(form, targets = []) {
    this.#form = form;
    this.#targets = targets.filter((name) => form?.targets.includes(name)).slice(0, form?.most_targets);
    for (const button of byId("composer").querySelectorAll("[data-form]")) {
      button.setAttribute("aria-pressed", this.#forms[button.dataset.form] === form);
    }
    this.draft.hidden = !form;
    byId("fields").replaceChildren(...(form ? draftFields(form, this.board, (name) => this.#side(name)) : []));
    this.#show();
  }

  // What a list of targets says after a name.
  #side(name) {
    const actor = this.#view.to_act;
    if (name === actor) return "self";
    return this.board.teamOf(name) === this.board.teamOf(actor) ? "ally" : null;
  }

  #pick(spot, name) {
    const form = this.#form;
    const isSuggested = form?.spots.some((each) => `${each}` === `${spot}`);
    if (form?.takes_spot && (!form.is_move || !name || isSuggested)) {
      [this.draft.elements.x.value, this.draft.elements.y.value] = spot;
      // A finger is too broad to be trusted with a move, so a tap only drafts one.
      if (form.is_move && isSuggested && this.#isMouse) this.give(this.#command());
      else this.#show();
    } else if (form?.targets.includes(name)) {
      this.#aim(name, form.most_targets === 1 || !this.#targets.includes(name));
      this.#show();
    } else if (name && this.#forms.length) {
      this.#select(this.#formAgainst(name), [name]);
      if (!this.#form) this.#targets = [name];
    }
  }

  // No deed is guessed for one's own side: the action that is chosen next is aimed at them.
  #formAgainst(name) {
    const command = !this.#side(name) && this.#view.commands.find(({ targets }) => targets.includes(name));
    const fits = (form) => form.action === command.action && form.usings.some((using) => using[0] === command.using[0]);
    return (command && this.#forms.find(fits)) || null;
  }

  // One target too many takes the place of the first.
  #aim(name, isAimed) {
    const others = this.#targets.filter((each) => each !== name);
    this.#targets = (isAimed ? [...others, name] : others).slice(-this.#form.most_targets);
  }

  #edit(field) {
    if (field.name === "target") this.#aim(field.value, field.checked);
    if (field.name === "first") fillSecondWord(this.#form, this.draft.elements);
    this.#show();
  }

  #command() {
    const { x, y } = this.draft.elements;
    const to = x?.value && y.value && x.validity.valid && y.validity.valid ? [x.valueAsNumber, y.valueAsNumber] : null;
    return { actor: this.#view.to_act, action: this.#form.action, targets: this.#targets, using: wordsIn(this.#form, this.draft), to };
  }

  async #show() {
    const [form, number] = [this.#form, ++this.#drafts];
    const command = form && this.#command();
    const isAimed = command?.to || this.#targets.length > 0;
    for (const box of this.draft.querySelectorAll("[name=target]")) box.checked = this.#targets.includes(box.value);
    this.board.hint(form?.spots, this.#targets.length ? this.#targets : form?.targets.filter((name) => !this.#side(name)));
    this.marks.replaceChildren(...(command?.to ? [spotMark(this.board, command.to)] : []));
    byId("confirm").disabled = true;
    byId("commit").hidden = !form || (form.takes_spot && !isAimed);
    if (byId("commit").hidden) return;
    byId("confirm").textContent = `Confirm: ${draftInWords(form, command)}`;
    const { refusal, chances, area } = await this.preview(command).catch((error) => ({ refusal: error }));
    if (number !== this.#drafts) return;
    const isUnaimed = form.most_targets > 0 && !isAimed && refusal?.rule === "core.target";
    const objection = isUnaimed ? form.hindrance ?? "Choose a target, here or on the board." : refusal?.message;
    byId("verdict").replaceChildren(...(refusal ? [element("p", { class: isUnaimed ? "muted" : "notice warning" }, objection)] : chancesInWords(chances)));
    if (area) this.marks.prepend(areaMark(area));
    byId("confirm").disabled = Boolean(refusal);
  }
}

// An ability's label names it already, and each boost is told once.
function draftInWords(form, { using, targets, to }) {
  const words = using.slice(form.label.includes(" ") && form.usings.length === 1 ? 1 : 0);
  const times = (word) => words.filter((each) => each === word).length;
  const told = [...new Set(words)].map((word) => (times(word) > 1 ? `${word} ×${times(word)}` : word));
  const parts = [capitalised(form.label), told.length && `(${told.join(" + ")})`, targets.length && `→ ${targets.join(", ")}`];
  return [...parts, to && `${form.is_move ? "to" : "at"} ${to.join(", ")}`].filter(Boolean).join(" ");
}

function spotMark(board, [x, y]) {
  return shape("circle", { class: "spot", cx: x + 0.5, cy: y + 0.5, r: board.scale * 0.36 });
}

function areaMark({ squares, circle, polygon }) {
  if (circle) return shape("circle", { cx: circle[0] + 0.5, cy: circle[1] + 0.5, r: circle[2] });
  if (polygon) return shape("polygon", { points: polygon.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ") });
  return shape("path", { d: squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") });
}
