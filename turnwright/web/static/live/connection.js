// The WebSocket to a table. When it breaks, it connects again and catches up.
"use strict";

class Connection {
  #socket = null;
  #waiting = [];
  #pause = 500;
  #isDone = false;

  // `hello()` gives the first message, and `listener` has a method for each type of message.
  constructor(session, hello, listener) {
    Object.assign(this, { session, hello, listener });
    this.#connect();
  }

  // Resolves once the command is on disk, or rejects with the table's reason.
  send(seq, command) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new Error("The table cannot be reached just now.");
      this.#waiting.push({ resolve, reject });
      this.#socket.send(JSON.stringify({ seq, command }));
    });
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#socket = new WebSocket(`${scheme}://${location.host}/api/tables/${encodeURIComponent(this.session)}/socket`);
    this.#socket.onopen = () => this.#socket.send(JSON.stringify(this.hello()));
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => {
      for (const { reject } of this.#waiting.splice(0)) reject(new Error("The line broke. The board will show whether that command counted."));
      if (this.#isDone) return;
      showProblem(new Error("The connection to the table is lost. Trying again…"));
      setTimeout(() => this.#connect(), this.#pause);
      this.#pause = Math.min(this.#pause * 2, 8000);
    };
  }

  #receive(message) {
    if (message.type === "ack") return this.#waiting.shift().resolve();
    if (message.type === "error") {
      if (this.#waiting.length) return this.#waiting.shift().reject(message.error);
      this.#isDone = message.error.status !== 429;
      return showProblem(message.error);
    }
    this.#pause = 500;
    this.#isDone = Boolean(message.ended);
    showProblem(null);
    return this.listener[message.type](message);
  }
}
