// The page of a live table. The link's fragment holds the token, so no server ever logs it.
"use strict";

(() => {
  const { session } = byId("table").dataset;
  const token = location.hash.slice(1) || undefined;
  const address = encodeURIComponent(session);
  const frames = new Frames();
  const NOTHING = [];
  let stage, seat, view;
  let isSending = false;
  let deadline = null;

  // The replay of an ended table opens as this seat saw it.
  const replayAt = (values) => `/sessions/${address}?${new URLSearchParams({ ...values, as: view.seen_as })}`;

  async function give(command) {
    if (isSending) return;
    isSending = true;
    byId("refusal").hidden = true;
    try {
      await connection.send(view.seq, command);
    } catch ({ message, code, details }) {
      const why = { refused: `Refused under ${details?.rule}. ${message}`, stale: "The table moved on first. Look again." };
      byId("refusal").textContent = why[code] ?? message;
      byId("refusal").hidden = false;
    }
    isSending = false;
  }

  function status(isNow) {
    if (view.ended) {
      if (view.state.phase !== "over") return "The table is closed.";
      return view.winner ? `Team ${view.winner} wins!` : "It is a draw.";
    }
    if (!isNow) return stage.isPlaying ? "Playing what happened…" : "You are looking at the past.";
    if (view.commands.length && view.offer) return `${view.to_act}, ${view.offer.asks === "reaction" ? "do you react?" : "which will it be?"}`;
    if (view.waiting && !view.offer) return "Play is waiting…";
    if (view.commands.length) return `Your move, ${view.to_act}.`;
    if (view.waiting_for) return `Waiting for ${view.to_act}.`;
    return view.paused ? "The GM has paused the table." : `${view.to_act} is thinking…`;
  }

  function showDesk() {
    const isNow = stage.seq === frames.last;
    const commands = isNow ? view.commands : NOTHING;
    byId("status").textContent = status(isNow);
    byId("catch-up").hidden = isNow;
    byId("desk").classList.toggle("yours", commands.length > 0);
    seat.offer(commands, view.typed_dice && commands.length > 0, isNow ? view.offer : null);
  }

  function showClock() {
    byId("clock").hidden = deadline === null;
    byId("clock").textContent = `${Math.max(Math.ceil((deadline - performance.now()) / 1000), 0)} s left`;
  }

  function showSeed() {
    const replay = element("a", { href: replayAt({}) }, "Open the full replay.");
    byId("seed").replaceChildren(...(view.ended
      ? [replay, ` The dice came from the seed ${view.seed}, whose SHA-256 was shown from the start: ${view.seed_commitment}.`]
      : [element("span", { title: view.seed_commitment }, `The dice are fixed by a secret seed with the SHA-256 ${view.seed_commitment.slice(0, 16)}…`)]));
  }

  const connection = new Connection(session, () => ({ token, since: frames.steps.length, film: true }), {
    setting(setting) {
      if (stage) return;
      stage = new Stage({
        about: { violations: [] },
        setting,
        explain: async (seq) => (await api(`/api/sessions/${address}/explanation?seq=${seq}`, { token }))[0],
        linkTo: (seq) => replayAt({ seq }),
      });
      stage.onMove = showDesk;
      seat = new Seat(stage.board, give, (command) => api(`/api/tables/${address}/preview`, { body: { command }, token }));
    },
    events(message) {
      frames.extend(message.film);
    },
    view(message) {
      const wasFollowing = view && (stage.isPlaying || stage.seq === view.seq - 1);
      view = message;
      frames.extend(message.film);
      byId("scenario").textContent = view.scenario;
      byId("role").textContent = { gm: "You are the GM", spectator: "You are watching" }[view.you.kind] ?? `You play ${view.you.seat}`;
      deadline = view.seconds_left === null ? null : performance.now() + view.seconds_left * 1000;
      showClock();
      showSeed();
      showGmControls(view, give);
      if (!frames.steps.length) return;
      const asked = new URLSearchParams(location.search).get("seq");
      const isUndo = message.film.steps.some((step) => step.event.kind === "undo");
      // Nobody should lose time on the clock, or rule on an old board, by watching.
      const isUrgent = isUndo || view.you.kind === "gm" || (deadline !== null && view.commands.length > 0);
      if (!stage.frames) stage.load(frames, /^\d+$/.test(asked) ? Number(asked) : frames.last);
      else if (wasFollowing && isUrgent) stage.jump(frames.last);
      else if (wasFollowing && !stage.isPlaying) stage.play();
      else stage.show(stage.seq);
    },
  });

  byId("catch-up").onclick = () => stage.jump(frames.last);
  window.onhashchange = () => location.reload();
  setInterval(showClock, 250);
})();
