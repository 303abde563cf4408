// The GM's controls: undo, rulings, pausing and closing.
"use strict";

function showGmControls(view, give) {
  byId("gm").hidden = view.you.kind !== "gm" || view.ended;
  if (byId("gm").hidden) return;
  const { target, setting } = byId("ruling").elements;
  if (!target.options.length) target.append(...Object.keys(view.state.characters).map((name) => new Option(name, name)));
  byId("undo").onclick = () => give({ action: "undo" });
  byId("undo").title = view.paused ? "Takes back one command" : "Takes back a player's last command, and the AI's since";
  byId("pause").textContent = view.paused ? "Resume" : "Pause";
  byId("pause").onclick = () => give({ action: view.paused ? "resume" : "pause" });
  byId("start-clock").hidden = !view.clock_held;
  byId("start-clock").onclick = () => give({ action: "resume" });
  byId("close").onclick = () => confirm("Close the table for good, and store the session as unfinished?") && give({ action: "close" });
  byId("ruling").onsubmit = async (submit) => {
    submit.preventDefault();
    const using = setting.value.split(/,(?=[^,]*=)/).map((each) => each.trim());
    // Emptied, it cannot be sent again by mistake.
    if (await give({ action: "set", targets: [target.value], using })) setting.value = "";
  };
}
