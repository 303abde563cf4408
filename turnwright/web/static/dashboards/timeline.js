// A campaign report's timeline. #moments/N lists a figure's moments, and #at/SESSION/SEQ shows one
// among the rest of its evening.
"use strict";

(() => {
  const theatre = byId("theatre");
  const sheet = byId("sheet");
  let timeline;

  async function unpack() {
    const { evenings, moments, lists } = await unpacked("timeline-data").json();
    const named = moments.map(([session, seq, evening, fight, secret, words]) => (
      { address: `#at/${session}/${seq}`, evening: evenings[evening], fight, secret, words }
    ));
    return { moments: named, lists };
  }

  // Each moment, under a heading wherever `headingOf` changes.
  function lines(moments, headingOf, lineOf) {
    const list = element("ol", { class: "told" });
    moments.forEach((moment, at) => {
      const heading = headingOf(moment);
      if (heading !== (at ? headingOf(moments[at - 1]) : "")) {
        list.append(element("li", { class: "heading" }, heading || "Outside a fight"));
      }
      list.append(lineOf(moment));
    });
    return list;
  }

  function show(title, total, moments, list) {
    const missing = total - moments.length;
    const notice = `This file holds ${inFull(moments.length)} of these ${inFull(total)} moments. The rest are where the log is stored.`;
    filled(sheet, {}, element("h2", {}, title), missing > 0 && element("p", { class: "notice warning" }, notice), list);
  }

  const badge = (moment) => moment.secret && element("span", { class: "badge" }, "secret");

  function showList({ title, total, steps }) {
    let number = 0;
    const moments = steps.map((step) => timeline.moments[(number += step)]);
    const line = (moment) => element("li", {}, element("a", { href: moment.address }, moment.words), " ", badge(moment));
    show(title, total, moments, lines(moments, (moment) => moment.evening.title, line));
  }

  function showEvening(chosen) {
    const moments = timeline.moments.filter((moment) => moment.evening === chosen.evening);
    const line = (moment) => element("li", { "aria-current": moment === chosen && "true" }, moment.words, " ", badge(moment));
    const fight = (moment) => (moment.fight === null ? "" : `Fight ${moment.fight}`);
    show(chosen.evening.title, chosen.evening.total, moments, lines(moments, fight, line));
  }

  async function follow() {
    if (!/^#(at|moments)\//.test(location.hash)) return theatre.close();
    timeline ??= await unpack();
    const list = timeline.lists[location.hash.match(/^#moments\/(\d+)$/)?.[1]];
    const moment = timeline.moments.find(({ address }) => address === location.hash);
    if (!list && !moment) return theatre.close();
    sheet.replaceChildren();
    if (list) showList(list);
    else showEvening(moment);
    if (!theatre.open) theatre.showModal();
    sheet.scrollTop = 0;
    sheet.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  }

  // An address that names nothing leaves the page where it was scrolled to.
  theatre.addEventListener("close", () => /^#(at|moments)\//.test(location.hash) && location.replace("#-"));
  window.addEventListener("hashchange", follow);
  follow();
})();
