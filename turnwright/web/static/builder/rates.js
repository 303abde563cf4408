// Win rates in words and as bars. A rate is {rate, low, high}, with its 95% interval.
"use strict";

// Rounding must not make what is rare look impossible.
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`);
const intervalInWords = ({ low, high }) => `${Math.floor(100 * low)}% to ${Math.ceil(100 * high)}%`;
const between = (rate) => element("span", { class: "between muted" }, intervalInWords(rate));
const sessionsInWords = (count) => counted(count, "session");
const rateInWords = (found) => `${percent(found.rate)} (${intervalInWords(found)}) of ${sessionsInWords(found.sessions)}`;

// A rate on a line from none to all, within its interval.
function rateBar({ rate, low, high }, tone) {
  return element("div", { class: "rate", "aria-hidden": "true", style: `--tone: var(${tone})` },
    element("span", { style: `left: ${100 * low}%; right: ${100 * (1 - high)}%` }),
    element("i", { style: `left: ${100 * rate}%` }));
}

// With Wilson's interval, as the service gives it.
function rateOf(wins, sessions) {
  const z = 1.959964;
  const centre = (wins + (z * z) / 2) / (sessions + z * z);
  const reach = (z * Math.sqrt((wins * (sessions - wins)) / sessions + (z * z) / 4)) / (sessions + z * z);
  return { sessions, rate: wins / sessions, low: wins ? centre - reach : 0, high: wins < sessions ? centre + reach : 1 };
}

// Of two rates on different dice: `together`, and whether their gap is within chance by Newcombe's test.
function pooled(...rates) {
  const [lower, higher] = rates.toSorted((one, other) => one.rate - other.rate);
  const wins = Math.round(lower.rate * lower.sessions + higher.rate * higher.sessions);
  const isWithinChance = higher.rate - lower.rate <= Math.hypot(lower.high - lower.rate, higher.rate - higher.low);
  return { together: rateOf(wins, lower.sessions + higher.sessions), isWithinChance };
}
