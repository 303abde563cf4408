// Opens a session that is packed into the report, when the address ends in #watch/SESSION/SEQ.
"use strict";

(() => {
  const theatre = byId("theatre");
  const addresses = new Map();

  async function unpack(session) {
    return URL.createObjectURL(new Blob([await unpacked(`viewer-${session}`).text()], { type: "text/html" }));
  }

  async function follow() {
    const [, session, seq] = location.hash.match(/^#watch\/([\w-]+)\/(\d*)$/) ?? [];
    theatre.querySelector("iframe")?.remove();
    if (!byId(`viewer-${session}`)) return theatre.close();
    if (!addresses.has(session)) addresses.set(session, await unpack(session));
    const frame = element("iframe", { title: `Session ${session}`, src: addresses.get(session) + (seq && `#seq=${seq}`) });
    theatre.showModal();
    theatre.append(frame);
    frame.focus();
  }

  // An address that names nothing leaves the page where it was scrolled to.
  theatre.addEventListener("close", () => location.hash.startsWith("#watch/") && location.replace("#-"));
  window.addEventListener("hashchange", follow);
  follow();
})();
