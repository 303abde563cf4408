// A preview's chances, in words.
"use strict";

function chancesInWords(chances, { warn = true } = {}) {
  if (!chances?.characters.length) return [];
  const { trials, guessed, characters } = chances;
  const isSure = trials === null && !guessed.length;
  const percent = (share) => {
    const rounded = Math.round(share * 100);
    if (isSure && (share === 0 || share === 1)) return `${rounded}%`;
    return { 0: "under 1%", 100: "over 99%" }[rounded] ?? `${rounded}%`;
  };
  const mean = (amount, what) => (Number.isInteger(amount) ? `${amount} ${what}` : `${amount.toFixed(1)} ${what} on average`);
  const lines = characters.map(({ name, own_side: isOwn, succeeds, hurt, damage, falls, regains, pays, becomes }) => {
    const facts = [
      ...Object.entries(succeeds).map(([other, share]) => `succeeds${other && ` against ${other}`} ${percent(share)}`),
      hurt > 0 && `is hurt ${percent(hurt)} (${mean(damage, "damage")})`,
      falls > 0 && `falls ${percent(falls)}`,
      ...Object.entries(becomes).map(([status, share]) => `is left ${status} ${percent(share)}`),
      ...Object.entries(regains).map(([pool, amount]) => `gains ${mean(amount, pool)}`),
      ...Object.entries(pays).map(([pool, amount]) => `pays ${mean(amount, pool)}`),
    ];
    return element("li", {}, element("strong", {}, name), ` ${facts.filter(Boolean).join(" · ")}`);
  });
  const victims = characters.filter((each) => each.own_side && each.hurt > 0).map((each) => each.name);
  const method = [
    trials ? `From ${trials} trials on made-up dice, if nobody reacts.` : isSure && "Exact, if nobody reacts.",
    guessed.length > 0 && `An estimate: it guesses the hidden sheet of ${guessed.join(", ")} from what you have seen.`,
  ];
  return [
    warn && victims.length > 0 && element("p", { class: "notice bad" }, `This can hurt your own side: ${victims.join(", ")}.`),
    element("ul", {}, lines),
    element("p", { class: "small muted" }, method.filter(Boolean).join(" ")),
  ].filter(Boolean);
}
