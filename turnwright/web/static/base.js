// What every page's script shares. Text goes into pages as text nodes, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);

// element("a", {href: "/"}, "Runs"). Attributes and children that are null or false are left out.
const element = (tag, ...contents) => filled(document.createElement(tag), ...contents);

function filled(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

// Gives the answer's JSON, or throws an Error with the service's message, status and code.
async function api(address, { method, body, token } = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(address, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  }).catch(() => {
    throw new Error("The service does not answer. Is turnwright serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(), answer.error);
  return answer;
}

// The text of each file chosen in an input, by its name.
async function textsOf(input) {
  return Object.fromEntries(await Promise.all([...input.files].map(async (file) => [file.name, await file.text()])));
}

function showProblem(error) {
  byId("problem").hidden = !error;
  byId("problem").textContent = error?.message ?? "";
}

// What a page with no server holds in a script element, compressed.
function unpacked(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
