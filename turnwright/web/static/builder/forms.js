// Draws the forms that the service describes. Each control sends one edit.
"use strict";

const forms = new (class {
  // The folds that are open, and the rare fields that stay under "More" though they have been set.
  opened = new Set();
  #setUnderMore = new Set();
  // Called after an edit, with the key of what it made.
  onMade = null;
  onToggle = null;

  async send(edit) {
    const isDone = await draft.edit(edit);
    if (isDone && draft.made) this.onMade(draft.made, edit);
    return isDone;
  }

  // Whether a fault lies anywhere in it.
  isFaulty(form) {
    const keys = [form.key, ...form.fields.map((field) => field.key)];
    return draft.faults.some((fault) => keys.includes(fault.shown_at)) || form.parts.some((each) => this.isFaulty(each));
  }

  draw(form) {
    const key = form.key || form.title;
    if (form.style === "group") {
      return part("fieldset", { "data-key": key }, part("legend", {}, form.title), ...this.#body(form));
    }
    const mark = form.team && this.#emblem(form);
    if (form.style === "section") {
      return part("section", { class: "section", "data-key": key }, part("h2", {}, mark, form.title), ...this.#body(form));
    }
    const summary = [mark, part("strong", {}, form.title), part("span", { class: "muted small" }, form.summary)];
    return this.fold(key, summary, () => this.#body(form), { isFaulty: this.isFaulty(form), isQuiet: form.is_rare });
  }

  // What is in it is drawn only while it is open.
  fold(key, summary, body, { isFaulty, isQuiet } = {}) {
    const open = this.opened.has(key);
    const onclick = (click) => {
      click.preventDefault();
      this.opened[open ? "delete" : "add"](key);
      this.onToggle(key, !open);
    };
    return part("details", { class: isQuiet ? "fold quiet" : "fold", "data-key": key, open },
      part("summary", { onclick }, ...summary, isFaulty && part("span", { class: "badge faulty" }, "fault")),
      open && part("div", { class: "body" }, ...body()));
  }

  // A box for a name, and a button.
  naming(label, act, { list, placeholder = label, button = "Add" } = {}) {
    const onsubmit = async (submit) => {
      submit.preventDefault();
      const input = submit.target.elements[0];
      const name = input.value;
      input.value = "";
      if (!(await act(name))) input.value ||= name;
    };
    return part("form", { class: "naming", "data-key": label, onsubmit },
      part("input", { "aria-label": label, placeholder, required: true, maxlength: 60, list, autocomplete: "off" }),
      part("button", { "aria-label": `${button}: ${label}` }, button));
  }

  #emblem(form) {
    const place = Math.max(0, draft.teams.findIndex((team) => team.name === form.team));
    const [outline] = emblem("", place);
    return shape("svg", { class: "emblem", viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, outline);
  }

  #body(form) {
    const more = `${form.key}:more`;
    if (!this.opened.has(more)) for (const field of form.fields) this.#setUnderMore.delete(field.key);
    else for (const field of form.fields) if (field.is_rare) this.#setUnderMore.add(field.key);
    const isRare = (each) => (each.is_rare && each.style !== "fold") || (!each.style && this.#setUnderMore.has(each.key));
    const drawn = (wanted, ...between) => {
      const fields = form.fields.filter((each) => isRare(each) === wanted);
      const parts = form.parts.filter((each) => isRare(each) === wanted);
      return [
        fields.length > 0 && part("div", { class: "fields", "data-key": "fields" }, fields.map((each) => this.field(each))),
        ...parts.filter((each) => !each.is_rare).map((each) => this.draw(each)),
        ...between,
        ...parts.filter((each) => each.is_rare).map((each) => this.draw(each)),
      ];
    };
    const row = Object.entries(form.buttons).map(([label, edit]) =>
      part("button", { class: "quiet", "data-key": label, onclick: () => this.send(edit) }, label));
    const buttons = row.length > 0 && part("div", { class: "buttons", "data-key": "buttons" }, row);
    return [
      form.style === "fold" && buttons,
      form.help && part("p", { class: "muted small", "data-key": "help" }, form.help),
      ...this.#remarks(form.key),
      ...drawn(false,
        form.naming && this.naming(form.naming[0], (name) => this.send({ ...form.naming[1], name })),
        [...form.fields, ...form.parts].some(isRare) && this.fold(more, ["More"], () => drawn(true), { isQuiet: true }),
        form.style !== "fold" && buttons),
    ].filter(Boolean);
  }

  #remarks(key) {
    const said = (remarks, tone) => remarks.filter((each) => each.shown_at === key).map((each) => {
      const within = each.key.slice(key.length + 1);
      return part("p", { class: `remark ${tone}` }, within ? `${within}: ${each.message}` : each.message);
    });
    return [...said(draft.faults, "bad"), ...said(draft.warnings, "warning")];
  }

  field(field) {
    const id = `field-${encodeURIComponent(field.key)}`;
    const remarks = this.#remarks(field.key);
    const isNoted = field.help || remarks.length > 0;
    const common = {
      id, title: field.help || null, "aria-describedby": isNoted && `${id}-notes`,
      "aria-invalid": draft.faults.some((fault) => fault.shown_at === field.key) && "true",
    };
    const list = field.offers ? `offer-${field.offers}` : field.choices.length > 0 && `${id}-choices`;
    const isList = field.kind === "names" || field.kind === "ticks";
    const isWide = isList || field.is_wide || String(field.value ?? "").length > 14 || field.label.length > 18;
    return part("div", { class: `field ${field.kind}${isWide ? " wide" : ""}${field.is_own ? " own" : ""}`, "data-key": field.key },
      isList ? this.#names(field, common, list) : part("label", {}, part("span", {}, field.label), this.#control(field, common, list)),
      list === `${id}-choices` && part("datalist", { id: list }, field.choices.map((value) => part("option", { value }))),
      isNoted && part("div", { id: `${id}-notes`, class: "notes", "data-key": "notes" },
        field.help && part("p", { class: "help" }, field.help), remarks));
  }

  #control(field, common, list) {
    const { key: path, kind, scale } = field;
    const scaled = (number) => (scale === 1 || number === null ? number : number * scale);
    const value = scaled(field.value);
    const onchange = ({ target }) => {
      const text = (target.defaultValue = target.value);
      const given = kind === "flag" ? target.checked : kind !== "number" ? text : scale === 1 ? Number(text) : Math.round(text / scale);
      if (field.edit && kind !== "flag" && !text.trim()) return (target.value = target.defaultValue = value ?? "");
      if (field.edit) return this.send({ ...field.edit[0], [field.edit[1]]: given });
      const isTyped = kind === "value" || kind === "number" || (kind !== "flag" && !text.trim());
      return draft.edit(isTyped ? { edit: "enter", path, text: kind === "number" && text ? String(given) : text } : { edit: "set", path, value: given });
    };
    if (kind === "flag") return part("input", { ...common, type: "checkbox", checked: Boolean(value), onchange });
    if (kind === "choice") {
      const choices = new Set([...(field.is_own || value === null ? [""] : []), ...field.choices, value ?? ""]);
      return part("select", { ...common, onchange }, [...choices].map((each) => part("option", { value: each, selected: each === (value ?? "") }, each || "–")));
    }
    const bounds = kind === "number" && { type: "number", min: scaled(field.least), max: scaled(field.most), step: field.most === 1 ? 0.05 : scale };
    return part("input", { ...common, ...bounds, list, value: String(value ?? ""), autocomplete: "off", spellcheck: "false", onchange });
  }

  #names(field, { id, title, ...described }, list) {
    const tick = (name, held) => draft.edit({ edit: "tick", path: field.key, name, held });
    const group = (...children) => part("div", { role: "group", "aria-labelledby": id, "aria-describedby": described["aria-describedby"], title }, part("span", { id }, field.label), ...children);
    if (field.kind === "ticks") {
      return group(part("div", { class: "chips" }, field.choices.map((name) => part("label", { class: "check", "data-key": name },
        part("input", { type: "checkbox", checked: field.value.includes(name), onchange: ({ target }) => tick(name, target.checked) }), name))));
    }
    const drop = (name) => ({ currentTarget }) => {
      currentTarget.parentNode.querySelector("input").focus();
      tick(name, false);
    };
    return group(part("div", { class: "chips" },
      field.value.map((name) => part("button", { class: "chip", "data-key": name, "aria-label": `Remove ${name}`, onclick: drop(name) }, name)),
      this.naming(`Add to ${field.label.toLowerCase()}`, (name) => tick(name, true), { list, placeholder: field.value.length ? "Another" : "None yet" })));
  }
})();
