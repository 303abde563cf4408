// Starts the viewer from the data inside a single HTML file.
"use strict";

(async () => {
  const packed = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { about, setting, reels, start } = await new Response(unpacked).json();
  const reel = () => reels.find((each) => each.viewers.includes(byId("viewer").value));
  const linked = () => Number(location.hash.match(/^#seq=(\d+)$/)?.[1] ?? start ?? film.start);
  const stage = new Stage({
    about,
    setting,
    explain: async (seq) => reel().explanations.findLast((action) => action.seq <= seq),
    linkTo: (seq) => `#seq=${seq}`,
  });
  const film = new Film().extend(reel().film);
  stage.load(film, linked());
  byId("viewer").onchange = () => stage.load(new Film().extend(reel().film), stage.seq);
  window.onhashchange = () => stage.jump(linked());
})().catch(showProblem);
