"""The edit that makes a fight into a day, or a day longer."""

from typing import Literal

from engine.scenario.entries import Table, as_list
from turnwright.operations.building.edits.work import BaseEdit, Work


class AddStage(BaseEdit, frozen=True, tag="stage"):
    """The first stage is the fight on the board. A later fight starts with nobody in it."""

    what: Literal["fight", "short", "long", "wait"]

    def apply(self, work: Work) -> None:
        outline, stages = work.outline, as_list(work.data.get("stage"))
        if not stages:
            foes = [
                name
                for name, sheet in outline.characters.items()
                if not outline.is_players(sheet.get("team")) and sheet.get("arrives") != "summoned"
            ]
            stages.append({"fight": foes})
        kinds: dict[str, Table] = {"fight": {"fight": []}, "wait": {"wait": 60}}
        work.data["stage"] = [*stages, kinds.get(self.what, {"rest": self.what})]
        work.made = f"stage.{len(stages) + 1}"
