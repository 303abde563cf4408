// Dragging and drawing on the board. A pointer, a finger and the keys all make the same gesture.
"use strict";

{
  const felt = byId("felt");
  let cursor = null;
  // Where the gesture began, and what it has picked up.
  let gesture = null;

  const shift = () => cursor.map((value, axis) => value - gesture.from[axis]);
  const spanned = () => [Math.min, Math.max].flatMap((pick) => cursor.map((value, axis) => pick(value, gesture.from[axis])));
  const say = (words) => (byId("cursor").textContent = words);

  function show() {
    const reach = Math.floor(map.scene.step / 2);
    const carried = gesture?.thing && gesture.thing.area.map((value, place) => value + shift()[place % 2]);
    map.mark({
      drawn: gesture && (carried ?? spanned()),
      cursor: cursor && [...cursor.map((value) => value - reach), ...cursor.map((value) => value + reach)],
    });
    map.carry(gesture?.thing?.key, gesture ? shift() : [0, 0]);
  }

  function begin(how) {
    const thing = map.tool === "Move" ? map.thingAt(cursor, how) : null;
    gesture = thing || map.tool !== "Move" ? { from: cursor, thing } : null;
    show();
  }

  function drop() {
    gesture = null;
    show();
  }

  async function finish() {
    const { thing } = gesture;
    const [by, area] = [shift(), spanned()];
    gesture = null;
    map.mark({});
    // Where the form is beneath the board, the focus brings it into view.
    const isBeneath = byId("panels").offsetTop > byId("table").offsetTop;
    if (thing && !by.some(Boolean)) panels.reveal(thing.key, { focus: isBeneath && "summary" });
    else if (thing) await draft.edit({ edit: "shift", path: thing.key, by, stage: map.stage });
    else if (await draft.edit(map.tools[map.tool](area)) && draft.made && map.tool !== "Wall") panels.reveal(draft.made);
    show();
  }

  felt.onpointerdown = (press) => {
    if (press.button || !press.isPrimary) return;
    cursor = map.spotOf(press);
    begin({ isFinger: press.pointerType === "touch" });
    if (gesture) felt.setPointerCapture(press.pointerId);
  };
  felt.onpointermove = (move) => {
    if (!gesture || !felt.hasPointerCapture(move.pointerId)) return;
    cursor = map.spotOf(move);
    show();
  };
  felt.onpointerup = (lift) => gesture && lift.isPrimary && finish();
  felt.onpointercancel = felt.onblur = drop;
  // A finger on empty ground still scrolls the page.
  felt.addEventListener("touchstart", (touch) => gesture && touch.preventDefault(), { passive: false });

  felt.onfocus = () => {
    if (gesture) return;
    cursor = map.onBoard(map.tokens.find((token) => token.key === panels.chosen)?.at ?? cursor ?? map.tokens[0]?.at ?? [0, 0]);
    show();
    say(where());
  };
  const where = () => `${cursor.join(", ")}: ${map.thingAt(cursor)?.name ?? "empty"}`;

  felt.onkeydown = async (press) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[press.key];
    if (!step && ![" ", "Enter", "Escape", "Delete", "Backspace"].includes(press.key)) return;
    press.preventDefault();
    const thing = map.thingAt(cursor);
    if (step) {
      cursor = map.onBoard(cursor.map((value, axis) => value + step[axis] * (press.shiftKey ? 5 : 1)));
      show();
      say(where());
    } else if (press.key === "Escape") {
      drop();
      say("Cancelled.");
    } else if (press.key === "Delete" || press.key === "Backspace") {
      drop();
      if (thing && await draft.edit({ edit: "remove", path: thing.key })) say(`Removed ${thing.name}.`);
    } else if (gesture) {
      await finish();
      say(`Done. ${where()}`);
    } else if (press.key === "Enter" && map.tool === "Move") {
      if (thing) panels.reveal(thing.key, { focus: "summary" });
    } else {
      begin();
      if (gesture) say(gesture.thing ? `Picked up ${thing.name}.` : "First corner set.");
    }
  };
}
