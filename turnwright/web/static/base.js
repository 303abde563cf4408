// What every page's script shares. Text goes into pages as text nodes, never as markup.
"use strict";

const Turnwright = {
  // element("a", {href: "/"}, "Runs"). Attributes and children that are null or false are left out.
  element(tag, attributes = {}, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") node.addEventListener(name.slice(2), value);
      else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
    }
    node.append(...children.flat().filter((child) => child != null && child !== false));
    return node;
  },

  // Gives the answer's JSON, or throws an Error with the service's message, status and code.
  async api(address, { method, body, token } = {}) {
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
  },
};
