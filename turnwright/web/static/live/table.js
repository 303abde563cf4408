// The page of a live table. The link's fragment holds the token, so no server ever logs it.
"use strict";

(() => {
  const { session } = byId("table").dataset;
  const token = location.hash.slice(1) || undefined;
  const address = encodeURIComponent(session);
  const frames = new Frames();
  const NOTHING = [];
  // After a command, the desk and the board take no click for this long.
  const SETTLING_MILLISECONDS = 350;
  const sheets = new Sheets();
  let stage, seat, composer, zoom, view, settling;
  let isSending = false;
  let deadline = null;

  // The replay of an ended table opens as this seat saw it.
  const replayAt = (values) => `/sessions/${address}?${new URLSearchParams({ ...values, as: view.seen_as })}`;

  // Promises whether the table took it. One that does no harm twice may `always` be sent.
  async function give(command, { always } = {}) {
    if (isSending && !always) return false;
    showRefusal(null);
    if (!always) {
      isSending = true;
      clearTimeout(settling);
      byId("stage").classList.add("settling");
      // The button is about to go or to change its meaning, so a second Enter must not find it.
      if (byId("desk").contains(document.activeElement)) byId("desk").focus({ preventScroll: true });
    }
    try {
      await connection.send(view.seq, command);
      return true;
    } catch ({ message, code, details }) {
      const isSlip = details?.rule === "core.dice_count";
      const why = { refused: isSlip ? message : `Refused under ${details?.rule}. ${message}`, stale: "The table moved on first. Look again." };
      showRefusal(why[code] ?? message);
      return false;
    } finally {
      if (!always) {
        isSending = false;
        settling = setTimeout(() => byId("stage").classList.remove("settling"), SETTLING_MILLISECONDS);
      }
    }
  }

  // However slow it is, the second click of a double click lands on what the first has changed.
  function dropSecondClick(click) {
    if (click.detail < 2 || !click.target.closest("#desk button, #board")) return;
    click.preventDefault();
    click.stopPropagation();
  }

  function status(isNow) {
    if (view.ended) {
      if (view.state.phase !== "over") return "The table is closed.";
      return view.winner ? `Team ${view.winner} wins!` : "It is a draw.";
    }
    if (!isNow) return stage.isPlaying ? "Playing what happened…" : "You are looking at the past.";
    if (view.roll) return view.roll.dice ? `${view.roll.actor}, roll your dice.` : `Waiting for ${view.roll.actor}'s dice.`;
    if (view.commands.length && view.offer) return `${view.to_act}, ${view.offer.asks === "reaction" ? "do you react?" : "which will it be?"}`;
    if (view.waiting && !view.offer) return "Play is waiting…";
    if (view.commands.length && view.state.phase === "camp") return `Between fights. Your move, ${view.to_act}.`;
    if (view.commands.length) return `Your move, ${view.to_act}.`;
    if (view.waiting_for) return `Waiting for ${view.to_act}.`;
    return view.paused ? "The GM has paused the table." : `${view.to_act} is thinking…`;
  }

  function showDesk() {
    const isNow = stage.seq === frames.last;
    const forms = isNow ? view.forms : NOTHING;
    const { state } = frames.steps[stage.seq];
    byId("status").textContent = status(isNow);
    byId("catch-up").hidden = isNow;
    byId("desk").classList.toggle("yours", isNow && (view.commands.length > 0 || Boolean(view.roll?.dice)));
    byId("paused").hidden = !view.paused || view.ended;
    byId("camp").hidden = !forms.length || state.phase !== "camp";
    byId("camp").textContent = forms.some((form) => form.action === "rest")
      ? "The party can rest now. Choose Rest, or end the turn to go on without one."
      : "Nothing takes an action now. Do what you want to, and then end the turn.";
    composer.offer(view, forms);
    seat.show(view, isNow);
    zoom ??= new Zoom(stage.board);
    zoom.follow(state.characters[state.asked?.actor ?? state.active]);
  }

  function showClock() {
    const left = Math.max(Math.ceil((deadline - performance.now()) / 1000), 0);
    byId("clock").hidden = deadline === null && !view?.clock_held;
    byId("clock").textContent = deadline === null ? "The clock waits until they sit down" : `${left} s left`;
  }

  function showSeed() {
    const replay = "guest" in byId("table").dataset ? "" : element("a", { href: replayAt({}) }, "Open the full replay.");
    byId("seed").replaceChildren(...(view.ended
      ? [replay, ` The dice came from the seed ${view.seed}, whose SHA-256 was shown from the start: ${view.seed_commitment}.`]
      : [element("span", { title: view.seed_commitment }, `The dice are fixed by a secret seed with the SHA-256 ${view.seed_commitment.slice(0, 16)}…`)]));
  }

  const connection = new Connection(session, () => ({ token, since: frames.steps.length, film: true, desk: true }), {
    setting(setting) {
      if (stage) return;
      stage = new Stage({
        about: { violations: [] },
        setting,
        explain: async (seq) => (await api(`/api/sessions/${address}/explanation?seq=${seq}`, { token }))[0],
        linkTo: (seq) => `?seq=${seq}${location.hash}`,
      });
      stage.onMove = showDesk;
      if (token) byId("permalink").title = "A link to this very event. Whoever has it has your seat.";
      const preview = (command) => api(`/api/tables/${address}/preview`, { body: { command, chances: true }, token });
      seat = new Seat(give, preview);
      composer = new Composer(stage.board, give, preview);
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
      sheets.show(view.sheets, view.to_act);
      if (!frames.steps.length) return;
      const asked = new URLSearchParams(location.search).get("seq");
      const isUndo = message.film.steps.some((step) => step.event.kind === "undo");
      // Nobody should lose time on the clock, or rule on an old board, by watching.
      const isUrgent = isUndo || view.you.kind === "gm" || (deadline !== null && (view.commands.length > 0 || view.roll?.dice));
      if (!stage.frames) stage.load(frames, /^\d+$/.test(asked) ? Number(asked) : frames.last);
      else if (wasFollowing && isUrgent) stage.jump(frames.last);
      else if (wasFollowing && !stage.isPlaying) stage.play();
      else stage.show(stage.seq);
    },
  });

  byId("catch-up").onclick = () => stage.jump(frames.last);
  byId("stage").addEventListener("click", dropSecondClick, { capture: true });
  window.onhashchange = () => location.reload();
  setInterval(showClock, 250);
})();
