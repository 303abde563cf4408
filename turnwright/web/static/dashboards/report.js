// Opens a session that is packed into the report, when the address ends in #watch/SESSION/SEQ.
"use strict";

(() => {
  const theatre = document.getElementById("theatre");
  const addresses = new Map();

  async function unpack(session) {
    const packed = document.getElementById(`viewer-${session}`).textContent;
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const html = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return URL.createObjectURL(new Blob([await new Response(html).text()], { type: "text/html" }));
  }

  async function follow() {
    const [, session, seq] = location.hash.match(/^#watch\/([\w-]+)\/(\d*)$/) ?? [];
    theatre.querySelector("iframe")?.remove();
    if (!document.getElementById(`viewer-${session}`)) return theatre.close();
    if (!addresses.has(session)) addresses.set(session, await unpack(session));
    const frame = document.createElement("iframe");
    frame.title = `Session ${session}`;
    frame.src = addresses.get(session) + (seq && `#seq=${seq}`);
    theatre.showModal();
    theatre.append(frame);
    frame.focus();
  }

  // An address that names nothing leaves the page where it was scrolled to.
  theatre.addEventListener("close", () => location.hash.startsWith("#watch/") && location.replace("#-"));
  window.addEventListener("hashchange", follow);
  follow();
})();
