// The fields of one of the table's forms, and the words that they hold.
"use strict";

const MOST_REPEATS = 99;

// Pairs, such as a stat and a skill, are chosen one word at a time.
const isPaired = (form) => form.usings.length > 1 && form.usings.every((using) => using.length === 2);

function draftFields(form, board, sideOf) {
  const group = (legend, fields) => fields.length > 0 && element("fieldset", {}, element("legend", {}, legend), fields);
  const box = (type, name, value, ...label) => element("label", { class: "check" }, element("input", { type, name, value }), ...label);
  const number = (label, attributes) => element("label", { class: "check" }, label, element("input", { type: "number", min: 0, ...attributes }));
  const isSingle = form.most_targets === 1;
  const targets = form.targets.toSorted((a, b) => Boolean(sideOf(a)) - Boolean(sideOf(b)));
  return [
    group(isSingle ? "Target" : `Up to ${form.most_targets} targets`, targets.map((name) => box(
      isSingle ? "radio" : "checkbox", "target", name, name, sideOf(name) && element("span", { class: "badge" }, sideOf(name))))),
    group(`Click a ${board.isGrid ? "square" : "spot"}, or type its position`,
      form.takes_spot ? ["x", "y"].map((name, axis) => number(name, { name, max: board.size[axis] - 1 })) : []),
    group("With", wordChoices(form)),
    group("Any of these", form.extras.map((word) => box("checkbox", "extra", word, word))),
    group("Boosts", form.repeats.map((word) => number(capitalised(word), { "data-repeats": word, value: 0, max: MOST_REPEATS }))),
  ].filter(Boolean);
}

function wordChoices(form) {
  if (form.usings.length < 2) return [];
  if (!isPaired(form)) {
    const options = form.usings.map((using, place) => new Option(using.map(inWords).join(" + ") || "nothing special", place));
    return [element("select", { name: "using", "aria-label": "With" }, options)];
  }
  const firsts = [...new Set(form.usings.map(([word]) => word))];
  const first = element("select", { name: "first", "aria-label": "With" }, firsts.map((word) => new Option(inWords(word), word)));
  const second = element("select", { name: "second", "aria-label": "And with" });
  fillSecondWord(form, { first, second });
  return [first, second];
}

function fillSecondWord(form, { first, second }) {
  const words = form.usings.filter(([word]) => word === first.value).map(([, word]) => word);
  const kept = second.value;
  second.replaceChildren(...words.map((word) => new Option(inWords(word), word, false, word === kept)));
}

function wordsIn(form, draft) {
  const { using, first, second } = draft.elements;
  const times = (field) => Math.min(Math.max(Math.floor(field.value), 0), MOST_REPEATS);
  return [
    ...(first ? [first.value, second.value] : form.usings[using?.value ?? 0]),
    ...[...draft.querySelectorAll("[name=extra]:checked")].map((box) => box.value),
    ...[...draft.querySelectorAll("[data-repeats]")].flatMap((field) => Array(times(field)).fill(field.dataset.repeats)),
  ];
}
