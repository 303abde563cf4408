// Draws each chart from the figure that follows it, in the colours of the moment.
"use strict";

(() => {
  const drawn = new Set();
  const dark = matchMedia("(prefers-color-scheme: dark)");

  function draw(plot) {
    const tokens = getComputedStyle(plot);
    // Only styling takes tokens: a character may well be called var(--ink).
    const paint = (key, value) => {
      const token = /color$|^family$/.test(key) && /^var\((.+)\)$/.exec(value);
      if (key === "colorscale") return value.map(([at, colour]) => [at, paint("color", colour)]);
      return token ? tokens.getPropertyValue(token[1]).trim() : value;
    };
    const { data, layout } = JSON.parse(plot.parentElement.nextElementSibling.textContent, paint);
    return Plotly.react(plot, data, layout, { displayModeBar: false, responsive: true });
  }

  // Phones hide scrollbars, so a chart that is wider than its card has to say so.
  const widths = new ResizeObserver((frames) => frames.forEach(({ target }) => {
    const overflows = target.classList.toggle("overflows", target.firstElementChild.offsetWidth > target.clientWidth + 1);
    // The keyboard can scroll only what has the focus.
    if (overflows) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }));

  async function start(plot) {
    drawn.add(plot);
    widths.observe(plot.parentElement);
    await draw(plot);
    plot.on("plotly_click", ({ points: [point] }) => point.customdata && location.assign(point.customdata));
    plot.on("plotly_hover", ({ points: [point] }) => plot.classList.toggle("leads", !!point.customdata));
    plot.on("plotly_unhover", () => plot.classList.remove("leads"));
  }

  // One at a time, so that a long report can be read while the rest is drawn.
  (async () => {
    for (const plot of document.querySelectorAll(".plot")) {
      await start(plot);
      await new Promise((resolve) => setTimeout(resolve));
    }
  })();
  dark.addEventListener("change", () => drawn.forEach(draw));

  for (const button of document.querySelectorAll(".chart button[aria-controls]")) {
    button.addEventListener("click", () => {
      const panel = byId(button.getAttribute("aria-controls"));
      panel.hidden = !panel.hidden;
      button.setAttribute("aria-expanded", !panel.hidden);
    });
  }
})();
