"""The panel of a day's stages."""

from engine import limits
from engine.scenario.entries import as_list
from turnwright.operations.building.forms.fields import Entry, Form, keys_of
from turnwright.operations.building.outline import Outline

_ADDED = {"Add a fight": "fight", "Add a short rest": "short", "Add a long rest": "long"}
_RESTS = {"short": "Short rest", "long": "Long rest", "offer": "Short rest, if wanted"}


def forms(outline: Outline) -> list[Form]:
    stages = as_list(outline.own.get("stage"))[: limits.STAGES]
    said = "Fights and rests in order. The players' wounds and spent resources carry over."
    if not stages:
        said += " The fight on the board becomes the first."
    form = Form("stage", "A day", "section", help=said)
    form.parts = [_stage(Entry(outline, ("stage", str(n + 1)))) for n in range(len(stages))]
    kinds = _ADDED | {"Add a wait": "wait"}
    form.buttons = {label: {"edit": "stage", "what": what} for label, what in kinds.items()}
    return [form]


def _stage(entry: Entry) -> Form:
    outline, stage = entry.outline, entry.whole
    kind = next((key for key in ("fight", "rest", "wait") if key in stage), "reward")
    usual = {"fight": ["fight"], "rest": ["rest", "interrupted"], "wait": ["wait"]}
    fields = entry.fields(keys_of("Stage"), usual.get(kind, ["obstacle", "xp", "milestone"]))
    title, summary = _RESTS.get(str(stage.get("rest")), kind.title()), ""
    if kind == "fight" and fields[0].kind == "names":
        foes = [n for n, e in outline.characters.items() if not outline.is_players(e.get("team"))]
        fields[0].kind, fields[0].label = "ticks", "Who is in it"
        fields[0].choices = list(dict.fromkeys([*foes, *fields[0].value]))
        fields[0].help = "Foes that you add join the fight that the board shows."
        summary = ", ".join(fields[0].value)
    elif kind == "wait":
        summary = f"{stage['wait']} minutes"
    title = f"{entry.path[-1]}. {title}"
    return Form(entry.key, title, "fold", summary, fields=fields, buttons=entry.ordering())
