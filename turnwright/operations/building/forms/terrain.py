"""The panel of the map: its size, what lies on it, and its tasks."""

from engine.scenario.entries import entries
from turnwright.operations.building.forms.fields import (
    CORNERS,
    Entry,
    Form,
    keys_of,
    numbered,
    without,
)
from turnwright.operations.building.outline import Outline
from turnwright.operations.building.scene import Scene


def forms(outline: Outline) -> list[Form]:
    scene, plan = Scene(outline), Entry(outline, ("board",))
    each = f" of {square.length} {square.unit}" if (square := outline.words.square) else ""
    said = f"Lengths are in {outline.board.unit}{each}. Draw on the board with the tools above it."
    board = Form("board", "The board", "section", help=said)
    board.fields = plan.numbers("size", ("Width", "Height"))
    choices = {"team": list(outline.teams), "tags": scene.ground_tags()}
    for table, definition in (("hazard", "Hazard"), ("ground", "Ground")):
        for name in entries(plan.own, table):
            patch, keys = plan.within(table, name), without(keys_of(definition), "area")
            fields = [patch.name(), *patch.fields(keys, keys, choices)]
            area = Form(f"{patch.key}.area", "Area", fields=patch.numbers("area", CORNERS))
            board.parts.append(
                Form(patch.key, name, "fold", table, "", fields, [area], patch.removal())
            )
    for number, wall in scene.walls.items():
        entry = plan.within("walls", str(number))
        form = Form(entry.key, f"Wall {number}", "fold", "{}, {} to {}, {}".format(*wall))
        form.fields = numbered(entry.key, plan.own["walls"][number - 1], CORNERS)
        form.buttons = entry.removal()
        board.parts.append(form)
    has_tasks = outline.ruleset and any("task" in each.reads for each in outline.ruleset.mechanics)
    return [board, _tasks(outline, scene)] if has_tasks else [board]


def _tasks(outline: Outline, scene: Scene) -> Form:
    form = Form("task", "Tasks", "section", help="Jobs to roll for, such as disarming a hazard.")
    scores = [*outline.rules.stat_names, *outline.rules.skill_names] if outline.rules else []
    form.naming = "A new task", {"edit": "name", "path": "task", "value": {"roll": scores[:1]}}
    choices = {
        "team": list(outline.teams),
        "disarms": list(scene.patches("hazard")),
        "roll": scores,
    }
    for name in entries(outline.own, "task"):
        task = Entry(outline, ("task", name))
        fields = [task.name(), *task.fields(keys_of("Task"), keys_of("Task"), choices)]
        form.parts.append(Form(task.key, name, "fold", fields=fields, buttons=task.removal()))
    return form
