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

const inFull = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${inFull(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

const randomKey = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// A request keeps its key until this long after its answer, so a double click sends one key twice.
const REPEAT_MILLISECONDS = 1500;
const requestKeys = new Map();

// Gives the answer's JSON, or throws an Error with the service's message, status and code.
// With `once`, the service does the same request only once, however it is repeated in a hurry.
async function api(address, { method, body, token, once, signal, reviver } = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const parts = body instanceof FormData ? [...body].map(([name, value]) => [name, value.name ?? value, value.size]) : body;
  const asked = once && JSON.stringify([address, method, token, parts]);
  if (once && !requestKeys.has(asked)) requestKeys.set(asked, randomKey());
  const key = requestKeys.get(asked);
  const response = await fetch(address, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Idempotency-Key": key }),
    },
    signal,
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Error("The service does not answer. Is turnwright serve still running?");
  });
  if (key) setTimeout(() => requestKeys.get(asked) === key && requestKeys.delete(asked), REPEAT_MILLISECONDS);
  const answer = JSON.parse(await response.text(), reviver);
  if (!response.ok) throw Object.assign(new Error(), answer.error);
  return answer;
}

// The text of each file chosen in an input, by its name. If one cannot be read, none stays chosen.
async function textsOf(input) {
  const textOf = async (file) => {
    const bytes = await file.arrayBuffer();
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      input.value = "";
      throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, or paste it.`);
    }
  };
  return Object.fromEntries(await Promise.all([...input.files].map(async (file) => [file.name, await textOf(file)])));
}

function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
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
