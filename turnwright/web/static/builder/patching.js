// Redrawing in place, so that an answer takes away neither the focus nor what is being typed.
"use strict";

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit"];

// As `element`, for what `patch` may be given. Its handlers can be handed on to an older node.
function part(tag, attributes = {}, ...children) {
  const entries = Object.entries(attributes);
  const node = element(tag, Object.fromEntries(entries.filter(([name]) => !HANDLERS.includes(name))), ...children);
  return Object.assign(node, Object.fromEntries(entries.filter(([name]) => HANDLERS.includes(name))));
}

// Makes the children of `parent` like these. An old node with the same tag and `data-key` is kept.
function patch(parent, ...children) {
  const wanted = children.flat().filter(Boolean);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((node) => {
    const place = spare.findIndex((old) => old.nodeName === node.nodeName && old.dataset?.key === node.dataset?.key);
    return place < 0 ? node : updated(spare.splice(place, 1)[0], node);
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

function updated(old, node) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  const { value, checked } = node;
  const isBeingTyped = old === document.activeElement && old.tagName !== "SELECT" && old.value !== old.defaultValue;
  const hasValue = node.hasAttribute("value") || node.matches("select, textarea");
  for (const { name } of [...old.attributes]) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value: text } of node.attributes) if (old.getAttribute(name) !== text) old.setAttribute(name, text);
  for (const name of HANDLERS) old[name] = node[name];
  patch(old, ...node.childNodes);
  if (node.type === "checkbox") old.checked = checked;
  else if (hasValue && !isBeingTyped && old.value !== value) old.value = value;
  return old;
}
