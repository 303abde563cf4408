// The viewer's board with the draft on it, and the tools that work on that.
"use strict";

// For a pointer, and for the keys.
const TOOL_HELP = {
  Move: ["Drag anything to move it, or click it to edit it.", "Arrows point. Space picks up and puts down, Enter edits, Delete removes."],
  Wall: ["Click a spot, or drag over an area.", "Arrows point. Press Space at two corners."],
  "Start area": ["Drag over the area from which their spot is drawn.", "Press Space at two corners of the area from which their spot is drawn."],
};

const map = new (class {
  tool = "Move";
  // In a day, the stage whose fight is shown.
  stage = null;
  scene = null;
  tokens = [];
  #nodes = [];
  #marks = shape("g", { class: "marks" });

  constructor() {
    panels.onPaint((view) => this.#paint(view.scene));
    // A new fight, or one that someone has just joined, is the one to look at.
    draft.onChange(() => {
      const stage = Number(/^stage\.(\d+)$/.exec(draft.made)?.[1]);
      if (draft.view?.scene.views.some((view) => view.stage === stage)) this.stage = stage;
    });
  }

  // Each gives the edit for an area that was drawn with it. A start area needs someone chosen.
  get tools() {
    const drawing = (what, tag) => (area) => ({ edit: "draw", what, area, tag });
    const tagged = this.scene.ground_tags.map((tag) => [capitalised(tag), drawing("ground", tag)]);
    const chosen = this.tokens.find((token) => token.key === panels.chosen);
    return {
      Move: null,
      Wall: drawing("wall"),
      Hazard: drawing("hazard"),
      Ground: drawing("ground"),
      ...Object.fromEntries(tagged),
      Erase: (area) => ({ edit: "erase", area }),
      "Start area": chosen && ((value) => ({ edit: "set", path: `${chosen.key}.at`, value })),
    };
  }

  // The token at a spot, or else the wall or the patch. Each has a `key`, a `name` and an `area`.
  thingAt([x, y], { isFinger } = {}) {
    const holds = ({ area }, slack) => x >= area[0] - slack && x <= area[2] + slack && y >= area[1] - slack && y <= area[3] + slack;
    const tokenWithin = (slack) => this.tokens.findLast((token) => holds(token, slack));
    const exact = tokenWithin(Math.floor(this.scene.step / 2)) ?? this.scene.things.find((thing) => holds(thing, 0));
    // On a phone a square is smaller than a fingertip.
    return exact ?? (isFinger ? tokenWithin(this.scene.step) : undefined);
  }

  spotOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("map").getScreenCTM().inverse());
    return this.onBoard([Math.floor(x), Math.floor(y)]);
  }

  onBoard(spot) {
    return spot.map((value, axis) => Math.min(Math.max(value, 0), this.scene.board.size[axis] - 1));
  }

  // Outlines areas, by their classes.
  mark(areas) {
    this.#marks.replaceChildren(...Object.entries(areas).filter(([, area]) => area).map(([kind, area]) => this.#box(area, kind)));
  }

  // Shows a character's tokens that far from where they stand.
  carry(key, [across, down]) {
    this.tokens.forEach((token, place) => {
      this.#nodes[place].style.translate = token.key === key ? `${across}px ${down}px` : "";
    });
  }

  #box([x1, y1, x2, y2], kind, style) {
    return shape("rect", { class: kind, style, x: x1, y: y1, width: x2 - x1 + 1, height: y2 - y1 + 1, rx: this.scene.step / 8 });
  }

  #paint(scene) {
    const view = scene.views.find((each) => each.stage === this.stage) ?? scene.views[0];
    const teams = draft.teams.map((team) => team.name);
    [this.scene, this.stage] = [scene, view.stage];
    this.tokens = view.tokens.map((token) => ({ ...token, area: [...token.at, ...token.at.map((value) => value + token.size - 1)] }));
    // Whoever is on no team still needs a colour.
    const board = new Board(byId("map"), { board: scene.board, teams: [...teams, ...this.tokens.map((token) => token.team)], legend: { peaceful: [] } });
    this.#nodes = board.arrange(this.tokens, (token) => token.key === panels.chosen);
    this.tokens.forEach((token, place) => this.#nodes[place].classList.toggle("guess", token.is_late));
    const starts = new Map(this.tokens.filter((token) => token.start).map((token) => [token.key, token]));
    const chosen = scene.things.find((thing) => thing.key === panels.chosen);
    board.pieces.before(
      ...[...starts.values()].map(({ start, team }) => this.#box(start, "start", `color: ${teamColour(teams.indexOf(team))}`)),
      chosen ? this.#box(chosen.area, "chosen") : "");
    byId("map").append(this.#marks);
    this.#paintTools();
  }

  #paintTools() {
    if (!this.tools[this.tool]) this.tool = "Move";
    const choose = (changes) => {
      Object.assign(this, changes);
      panels.paint();
    };
    const { views } = this.scene;
    patch(byId("tools"),
      Object.entries(this.tools).map(([tool, edit]) => part("button", {
        class: "quiet", "data-key": tool, "aria-pressed": String(tool === this.tool),
        disabled: tool !== "Move" && !edit, onclick: () => choose({ tool }),
      }, tool)),
      views.length > 1 && part("select", { "aria-label": "The fight to show", onchange: ({ target }) => choose({ stage: Number(target.value) }) },
        views.map(({ stage }) => part("option", { value: stage, selected: stage === this.stage }, `Stage ${stage}`))));
    byId("felt").dataset.tool = this.tool;
    const [pointer, keys] = TOOL_HELP[this.tool] ?? TOOL_HELP.Wall;
    patch(byId("tool-help"), part("span", { class: "pointer" }, pointer), part("span", { class: "keys" }, keys));
  }
})();
