// A session as one viewer saw it. It holds no rule: the server says what each event changed.
"use strict";

// Each of these starts a beat, which is an action or a turn's start with all that follows.
const OPENERS = ["command", "refusal", "forfeit", "options", "turn"];

class Frames {
  steps = [];
  beats = [];
  undone = new Set();
  teams = new Set();

  // `piece` is the frames from the server, which goes on where this one stops.
  extend(piece) {
    let state = this.steps.at(-1)?.state ?? piece.state;
    for (const { team } of Object.values(state.characters)) this.teams.add(team);
    for (const step of piece.steps) {
      const { event, changes } = step;
      if (Object.keys(changes).length) {
        const characters = { ...state.characters };
        for (const [name, fields] of Object.entries(changes.characters ?? {})) {
          characters[name] = { ...characters[name], ...fields };
          this.teams.add(characters[name].team);
        }
        state = { ...state, ...changes, characters };
      }
      if (OPENERS.includes(event.kind) || !this.beats.length) {
        this.beats.push({ first: step.seq, event, isTold: false });
      }
      const beat = this.beats.at(-1);
      beat.last = step.seq;
      beat.isTold ||= Boolean(step.text);
      if (event.kind === "undo") {
        for (let seq = Math.max(event.first, 0); seq <= Math.min(event.last, step.seq); seq++) {
          this.undone.add(seq);
        }
      }
      this.steps.push({ ...step, state, beat });
    }
    return this;
  }

  get last() {
    return this.steps.length - 1;
  }

  get start() {
    return this.beats[0].last;
  }

  // The end of the nearest beat after `seq` (direction 1) or before it (-1) that is worth a stop.
  neighbour(seq, direction, isWanted = (beat) => beat.isTold) {
    if (direction > 0) {
      return this.beats.find((beat) => beat.last > seq && isWanted(beat))?.last ?? this.last;
    }
    return this.beats.findLast((beat) => beat.last < seq && isWanted(beat))?.last ?? this.start;
  }

  // [seq, value] wherever `read(state)` changes.
  history(read) {
    const points = [];
    let before = null;
    for (const { seq, state } of this.steps) {
      if (state === before) continue;
      before = state;
      const value = read(state);
      if (value !== points.at(-1)?.[1]) points.push([seq, value]);
    }
    return points;
  }
}
