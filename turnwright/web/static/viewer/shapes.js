// Drawing and wording that the viewer's parts share.
"use strict";

const shape = (tag, ...contents) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...contents);

// A team has an outline as well as a colour, so colour is never the only signal.
const OUTLINES = [
  "M-.4 0a.4 .4 0 1 0 .8 0a.4 .4 0 1 0-.8 0z",
  "M-.28-.37h.56q.09 0 .09 .09v.56q0 .09-.09 .09h-.56q-.09 0-.09-.09v-.56q0-.09 .09-.09z",
  "M0-.44L.39-.22V.22L0 .44L-.39 .22V-.22z",
  "M0-.48L.48 0L0 .48L-.48 0z",
];
const DASHES = [null, "7 4", "2 3", "9 3 2 3"];

const teamColour = (place) => `var(--series-${(place % 8) + 1})`;
const inWords = (name) => name.replaceAll("_", " ");
const statusLabel = (legend, name) => legend.statuses[name] ?? inWords(name);
// With its stacks, as "bleeding ×3".
function statusWithStacks(legend, character, name) {
  const stacks = character.lasting[name]?.stacks ?? 1;
  return statusLabel(legend, name) + (stacks > 1 ? ` ×${stacks}` : "");
}

// "Asha" is "As", "Red Knight" is "RK", and "Thug 2" is "T2".
function initials(name) {
  const words = name.split(/[\s_-]+/).filter(Boolean).map((word) => [...word]);
  if (words.length < 2) return [...name].slice(0, 2).join("");
  return words[0][0] + (/^\d+$/.test(words.at(-1).join("")) ? words.at(-1).join("") : words.at(-1)[0]);
}

function emblem(name, teamPlace) {
  return [
    shape("path", { class: "body", d: OUTLINES[teamPlace % 4], style: `fill: ${teamColour(teamPlace)}` }),
    shape("text", { class: "initials", transform: "scale(.01)", y: 13 }, initials(name)),
  ];
}

// A line that holds each value until the next. `points` are [x, y], with a y of null for a gap.
function staircase(points, lastX) {
  let path = "";
  let isDrawing = false;
  for (const [x, y] of points) {
    if (isDrawing) path += `H${x}`;
    if (y !== null) path += isDrawing ? `V${y}` : `M${x} ${y}`;
    isDrawing = y !== null;
  }
  return isDrawing ? `${path}H${lastX}` : path;
}
