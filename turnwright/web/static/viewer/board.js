// The board. One unit is a square or a centimetre, and a spot's centre is half a unit in.
"use strict";

const DISPLACED = { push: "pushed", pull: "pulled", teleport: "teleports" };

class Board {
  // Set by whoever wants clicks: called with a spot, and the name of whoever stands there.
  onPick = null;
  #tokens = new Map();
  #hazards = new Map();
  #characters = {};

  constructor(svg, setting) {
    const { size: [width, height], unit, walls, hazards, grounds, reach } = setting.board;
    this.svg = svg;
    this.teams = setting.teams;
    this.legend = setting.legend;
    this.size = [width, height];
    this.isGrid = unit === "squares";
    // A token's width.
    this.scale = this.isGrid ? 1 : Math.max(reach * 1.2, Math.max(width, height) / 28);
    const margin = Math.max(this.scale * 0.7, width / 40);
    svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + margin * 1.5} ${height + margin * 1.5}`);
    for (const [name, hazard] of Object.entries(hazards)) this.#hazards.set(name, this.#hazard(name, hazard));
    this.hints = shape("g", { class: "hints" });
    this.areas = shape("g", { class: "areas" });
    this.zones = shape("g", { class: "zones" });
    this.pieces = shape("g");
    this.effects = shape("g", { class: "effects" });
    svg.replaceChildren(
      this.#definitions(),
      shape("rect", { class: "ground", width, height, rx: this.scale / 10 }),
      ...this.#rulers(margin),
      ...Object.entries(grounds).map(([name, ground]) => this.#ground(name, ground)),
      ...this.#hazards.values(),
      ...walls.map((wall) => shape("rect", { class: "wall", ...this.#box(wall), rx: this.scale / 10 })),
      this.zones,
      // In centimetres an area is a plain shape, which may reach past the edge.
      shape("svg", { width, height }, this.areas),
      this.hints,
      this.pieces,
      this.effects,
    );
    svg.onclick = (click) => this.#pick(click);
  }

  show(frames, seq) {
    const { state, beat } = frames.steps[seq];
    this.#characters = state.characters;
    for (const [name, character] of Object.entries(state.characters)) {
      this.#place(name, character, state);
    }
    for (const [name, node] of this.#hazards) node.classList.toggle("disarmed", state.disarmed.includes(name));
    this.svg.classList.toggle("undone", frames.undone.has(seq));
    const events = frames.steps.slice(beat.first, seq + 1).map((step) => step.event);
    this.zones.replaceChildren(...state.zones.map((zone) => this.#area({ ability: zone.status, area: zone })));
    // A doubt has an `area` too, in which someone may stand.
    this.areas.replaceChildren(...events.filter((event) => event.ability && event.area).map((event) => this.#area(event)));
    this.effects.replaceChildren(...this.#effects(frames, beat.first, seq));
    for (const [name, token] of this.#tokens) {
      token.classList.toggle("jumps", events.some((event) => event.target === name && (event.kind === "enter" || event.manner === "teleport")));
    }
  }

  // Tokens alone, before there is a session. Each has a `name`, a `team`, an `at` and a `size`.
  arrange(tokens, chosen) {
    const plain = { hp: null, max_hp: null, down: false, statuses: [], lasting: {} };
    return tokens.map((token) => {
      this.#place(token.name, { ...plain, ...token }, { active: chosen(token) && token.name, unplaced: [] });
      return this.#tokens.get(token.name);
    });
  }

  teamOf(name) {
    return this.#characters[name]?.team;
  }

  // Marks where one can go and whom one can aim at.
  hint(spots = [], names = []) {
    const side = this.scale * (this.isGrid ? 0.86 : 0.36);
    this.hints.replaceChildren(...spots.map(([x, y]) => shape("rect", {
      x: x + 0.5 - side / 2, y: y + 0.5 - side / 2, width: side, height: side,
      rx: this.isGrid ? 0.14 : side, "data-spot": `${x} ${y}`,
    })));
    for (const [name, token] of this.#tokens) token.classList.toggle("aimable", names.includes(name));
  }

  #pick(click) {
    const point = new DOMPoint(click.clientX, click.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const hinted = click.target.dataset.spot?.split(" ").map(Number);
    const spot = hinted ?? [Math.floor(point.x), Math.floor(point.y)];
    const isOnBoard = spot.every((value, axis) => value >= 0 && value < this.size[axis]);
    if (isOnBoard) this.onPick?.(spot, click.target.closest(".token")?.dataset.name);
  }

  #box([x1, y1, x2, y2]) {
    return { x: x1, y: y1, width: x2 - x1 + 1, height: y2 - y1 + 1 };
  }

  #definitions() {
    const stripe = this.scale / 3;
    return shape("defs", {},
      shape("pattern", { id: "stripes", width: stripe, height: stripe, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
        shape("rect", { width: stripe / 2.5, height: stripe })),
      shape("pattern", { id: "rubble", width: stripe, height: stripe, patternUnits: "userSpaceOnUse" },
        shape("circle", { cx: stripe / 2, cy: stripe / 2, r: stripe / 6 })),
      shape("marker", { id: "arrow", viewBox: "0 0 10 10", refX: 7, refY: 5, markerWidth: 4, markerHeight: 4, orient: "auto" },
        shape("path", { d: "M0 0L10 5L0 10z" })));
  }

  // Text is set at a hundred times its size and scaled down, since browsers round tiny fonts.
  #label(text, x, y, size, className) {
    return shape("text", { class: className, transform: `translate(${x} ${y}) scale(${size / 100})` }, `${text}`);
  }

  #rulers(margin) {
    const [width, height] = this.size;
    const every = this.isGrid ? 1 : 10 * Math.ceil(Math.max(width, height) / 300);
    const numbered = every * Math.ceil(Math.max(width, height) / every / 30);
    const shift = this.isGrid ? 0 : 0.5;
    let lines = "";
    const numbers = [];
    for (let x = 0; x < width; x += every) {
      if (x) lines += `M${x + shift} 0V${height}`;
      if (x % numbered === 0) numbers.push(this.#label(x, x + 0.5, -margin * 0.3, margin * 0.45, "ruler"));
    }
    for (let y = 0; y < height; y += every) {
      if (y) lines += `M0 ${y + shift}H${width}`;
      if (y % numbered === 0) numbers.push(this.#label(y, -margin / 2, y + 0.5 + margin * 0.16, margin * 0.45, "ruler"));
    }
    return [shape("path", { class: "lines", d: lines }), shape("g", { "aria-hidden": "true" }, ...numbers)];
  }

  #hazard(name, { area, damage }) {
    const box = this.#box(area);
    return shape("g", { class: "hazard" },
      shape("title", {}, `${name}: ${damage} damage`),
      shape("rect", box),
      this.#label(name, box.x + box.width / 2, box.y + box.height / 2 + this.scale * 0.12, this.scale * 0.36, "name"));
  }

  #ground(name, { area, cost }) {
    const box = this.#box(area);
    return shape("g", { class: cost > 1 ? "named-ground difficult" : "named-ground" },
      shape("title", {}, cost > 1 ? `${name}: each step counts for ${cost}` : name),
      shape("rect", box),
      this.#label(cost > 1 ? `${name} ×${cost}` : name, box.x + box.width / 2, box.y + this.scale * 0.36, this.scale * 0.32, "name"));
  }

  #area({ ability, area: { squares, circle, polygon } }) {
    const title = shape("title", {}, ability);
    if (circle) return shape("circle", { cx: circle[0] + 0.5, cy: circle[1] + 0.5, r: circle[2] }, title);
    if (polygon) return shape("polygon", { points: polygon.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ") }, title);
    return shape("path", { d: squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") }, title);
  }

  // The middle of someone who stands `at`, and how wide they are. Null if they are off the board.
  #body(character, at = character?.at) {
    const size = character?.size ?? 1;
    return at ? { x: at[0] + size / 2, y: at[1] + size / 2, width: size * this.scale } : null;
  }

  #place(name, character, state) {
    if (!this.#tokens.has(name)) {
      this.#tokens.set(name, this.pieces.appendChild(shape("g", { class: "token", "data-name": name })));
    }
    const token = this.#tokens.get(name);
    token.style.display = character.at ? "" : "none";
    if (!character.at) return;
    const { at: [x, y], hp, max_hp: most, down } = character;
    const [isActive, isAsked, isGuess] = [state.active === name, state.asked?.actor === name, state.unplaced.includes(name)];
    const statuses = character.statuses.map((each) => [statusWithStacks(this.legend, character, each), character.lasting[each]?.lasts].filter(Boolean).join(" "));
    const body = this.#body(character);
    token.style.transform = `translate(${body.x}px, ${body.y}px) scale(${body.width})`;
    token.classList.toggle("asked", isAsked);
    token.classList.toggle("down", down);
    token.classList.toggle("guess", isGuess);
    // The fallen lie under whoever steps on to their spot.
    if (down && token !== this.pieces.firstChild) this.pieces.prepend(token);
    const health = most === null ? "" : `, ${hp} of ${most} HP`;
    const badge = character.statuses.some((each) => this.legend.peaceful.includes(each)) ? "⚑" : statuses.length > 1 ? statuses.length : statuses[0]?.[0].toUpperCase();
    const stacks = statuses.length === 1 && character.lasting[character.statuses[0]]?.stacks;
    token.replaceChildren(...[
      shape("title", {}, `${name} (${character.team}) at ${x}, ${y}${isGuess ? " (a guess)" : ""}${health}${statuses.map((each) => `, ${each}`).join("")}`),
      shape("circle", { class: isActive ? "ring active" : "ring", r: 0.56 }),
      ...emblem(name, this.teams.indexOf(character.team)),
      down && shape("path", { class: "cross", d: "M-.3-.3L.3 .3M.3-.3L-.3 .3" }),
      !down && most !== null && shape("g", { class: "health" },
        shape("rect", { x: -0.42, y: 0.36, width: 0.84, height: 0.14, rx: 0.07 }),
        shape("rect", { class: hp / most > 1 / 3 ? "well" : "ill", x: -0.4, y: 0.38, width: (0.8 * Math.max(hp, 0)) / most, height: 0.1, rx: 0.05 })),
      isGuess && shape("g", { class: "status" },
        shape("circle", { cx: -0.34, cy: -0.34, r: 0.18 }), this.#label("?", -0.34, -0.255, 0.24)),
      !down && badge && shape("g", { class: "status" },
        shape("circle", { cx: 0.34, cy: -0.34, r: stacks > 1 ? 0.22 : 0.18 }), this.#label(stacks > 1 ? badge + stacks : badge, 0.34, -0.255, 0.24)),
      isAsked && shape("g", { class: "question" },
        shape("rect", { x: -0.62, y: -0.56, width: 0.5, height: 0.3, rx: 0.15 }), this.#label("…", -0.37, -0.38, 0.34)),
    ].filter(Boolean));
  }

  *#effects(frames, first, last) {
    const cast = Object.values(frames.steps[last].state.characters).map((each) => this.#body(each)).filter(Boolean);
    const taken = cast.map(({ x, y, width }) => ({ x, y, width, height: width }));
    for (let seq = first; seq <= last; seq++) {
      const { event, state } = frames.steps[seq];
      const before = frames.steps[seq - 1]?.state ?? state;
      const bodyOf = (name, at) => this.#body(before.characters[name], at);
      if (event.kind === "move") yield this.#arrow(bodyOf(event.actor), bodyOf(event.actor, event.to), "way");
      if (event.kind === "displace") yield this.#arrow(bodyOf(event.target), bodyOf(event.target, event.to), `way ${event.manner}`);
      if (event.kind === "command" || event.kind === "refusal" || (event.by_rule && !event.area)) {
        const sort = event.kind === "refusal" ? "refusal" : "command";
        for (const target of event.targets) yield this.#arrow(bodyOf(event.actor), bodyOf(target), sort);
        if (sort === "refusal") yield this.#arrow(bodyOf(event.actor), bodyOf(event.actor, event.to), sort);
      }
      if (event.kind === "join") yield this.#arrow(bodyOf(event.actor), bodyOf(event.target), "summons");
      // A fight that ends takes many off the board at once, which needs no mark.
      const leaves = event.kind === "exit" && state.phase === "fight";
      if (leaves || event.kind === "join" || event.manner === "teleport") yield this.#trace(bodyOf(event.target));
      const [text, tone] = (leaves ? ["leaves", "word"] : this.#outcome(event)) ?? [];
      // A failed save is marked on whoever rolled it, and not on the one whose action forced it.
      const isSave = event.kind === "attempt" && event.target === frames.steps[first].event.actor;
      const marked = isSave ? event.actor : event.target;
      // Over where they end up, so that it follows a push.
      const body = text && (this.#body(frames.steps[last].state.characters[marked]) ?? bodyOf(marked));
      if (body) {
        const box = this.#room(body, text, this.scale * (tone === "word" ? 0.36 : 0.6), taken);
        taken.push(box);
        if (box.isOnToken) yield shape("rect", { class: "plate", x: box.x - box.width / 2, y: box.y - box.height / 2, width: box.width, height: box.height, rx: box.height / 3 });
        yield this.#label(text, box.x, box.y + box.size * 0.36, box.size, `outcome ${tone}`);
      }
    }
  }

  // Where words about someone go: on a side of them that is free, or else on their own token.
  #room(body, text, size, taken) {
    const boxOf = (size) => ({ size, width: size * (0.75 * text.length + 0.55), height: size });
    const overlap = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) * 0.499 && Math.abs(a.y - b.y) < (a.height + b.height) * 0.499;
    const view = this.svg.viewBox.baseVal;
    const isInView = ({ x, y, width, height }) =>
      x - width / 2 >= view.x && x + width / 2 <= view.x + view.width && y - height / 2 >= view.y && y + height / 2 <= view.y + view.height;
    const sides = (box) => {
      const [across, down] = [(body.width + box.width) / 2, (body.width + box.height) / 2];
      const rows = [[0, -down], [0, down], [across, 0], [-across, 0]];
      // A second figure may stand on the first, but never beyond someone else.
      const isFigure = (y) => taken.some((other) => other.size && other.x === body.x && overlap(other, { ...box, x: body.x, y: body.y + y }));
      const stacked = [-1, 1].filter((way) => isFigure(way * down)).map((way) => [0, way * (down + this.scale * 0.6)]);
      return [...rows, ...stacked].map(([x, y]) => ({ ...box, x: body.x + x, y: body.y + y }));
    };
    const narrow = Math.min(size, (size * body.width) / boxOf(size).width);
    const free = [size, narrow].flatMap((each) => sides(boxOf(each))).find((box) => isInView(box) && !taken.some((other) => overlap(box, other)));
    if (free) return free;
    const small = boxOf(Math.min(narrow, body.width * 0.45));
    const own = [0, -1, 1].map((row) => ({ ...small, x: body.x, y: body.y + row * small.height, isOnToken: true }));
    return own.find((box) => !taken.some((other) => other.size && overlap(box, other))) ?? own[0];
  }

  #outcome(event) {
    if (event.kind === "damage") return [`−${event.amount}`, "ill"];
    if (event.kind === "join") return [event.actor ? "summoned" : "arrives", "word"];
    if (event.kind === "displace" && event.amount && event.manner in DISPLACED) return [DISPLACED[event.manner], "word"];
    if (event.kind === "recover" && event.amount) {
      return [`+${event.amount}${event.resource === "hp" ? "" : ` ${this.legend.numbers[event.resource] ?? inWords(event.resource)}`}`, "well"];
    }
    return event.kind === "attempt" && !event.success ? ["fails", ""] : null;
  }

  // Where someone has just appeared, or has just vanished from.
  #trace(body) {
    return body ? shape("circle", { class: "trace", cx: body.x, cy: body.y, r: body.width * 0.52 }) : "";
  }

  #arrow(from, to, className) {
    const length = from && to ? Math.hypot(to.x - from.x, to.y - from.y) : 0;
    if (!length) return "";
    const gap = (body) => Math.min((body.width * 0.45) / length, (0.7 * body.width) / (from.width + to.width));
    const along = (share) => `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
    const start = className.startsWith("way") ? 0 : gap(from);
    return shape("path", {
      class: className, "marker-end": "url(#arrow)", "stroke-width": this.scale * 0.07,
      "stroke-dasharray": ["command", "way push", "way pull"].includes(className) ? null : this.scale * 0.16,
      d: `M${along(start)}L${along(1 - gap(to))}`,
    });
  }
}
