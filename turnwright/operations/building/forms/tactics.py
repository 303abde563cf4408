"""The panel that says who plays each side, and holds their priority lists."""

from actors.policies.registry import BUILT_IN
from engine.scenario.entries import Table, as_list, table_at
from engine.scenario.tactics import CHOICES, MOST_LINES
from turnwright.operations.building.forms.fields import Entry, Form, keys_of
from turnwright.operations.building.outline import Outline

_PLAYERS = (
    "greedy takes the action that looks best now, novice plays carelessly, random does anything, "
    "search looks ahead and is slow, and tactics follows the list."
)
_LEADS = {"target": "", "towards": "towards ", "away_from": "away from ", "when": "if "}


def forms(outline: Outline) -> list[Form]:
    found = []
    for team in outline.teams:
        form = _list(Entry(outline, ("team", team)), "greedy")
        form.style, form.summary = "section", ""
        form.help = "At each action the first line that fits is played. If none does, greedy picks."
        own = [_list(Entry(outline, ("character", name)), None) for name in outline.members(team)]
        form.parts.append(Form("", f"Single members of {team}", "fold", parts=own, is_rare=True))
        found.append(form)
    return found


def _list(owner: Entry, usual_policy: str | None) -> Form:
    lines, key = as_list(owner.whole.get("tactics"))[:MOST_LINES], f"{owner.key}.tactics"
    policy = owner.field("policy", "choice", "tactics" if lines else usual_policy, choices=BUILT_IN)
    policy.help = _PLAYERS
    form = Form(key, owner.path[-1], "fold", str(policy.value or "as the team"), fields=[policy])
    form.team = str(owner.whole.get("team", owner.path[-1]))
    ruleset = owner.outline.ruleset
    actions = (
        [a for each in ruleset.mechanics for a in each.actions if not a.by_gm] if ruleset else []
    )
    names = sorted({action.name for action in actions})
    targets = [*CHOICES, *owner.outline.characters]
    abilities = _abilities(owner)
    board, directions = table_at(owner.outline.whole, "board"), ("towards", "away_from")
    places = [*table_at(board, "ground"), *table_at(board, "hazard")]
    choices = {"target": targets} | {key: [*targets, *places] for key in directions}
    choices |= {"action": names, "using": list(abilities)}
    # A direction may also be a spot, but is offered as a choice of names.
    keys = {
        k: v | {"type": "string"} if k in directions else v for k, v in keys_of("Tactic").items()
    }
    for number, written in enumerate(lines, start=1):
        line = owner.within("tactics", str(number))
        aim = directions if line.whole.get("action") == "move" else ("target", "using")
        fields = line.fields(keys, ("action", *aim, "when"), choices)
        title = f"{number}. {table_at(written).get('action', '')}"
        said = [f"{lead}{line.whole[k]}" for k, lead in _LEADS.items() if k in line.whole]
        said += [f"using {each}" for each in as_list(line.whole.get("using"))]
        form.parts.append(Form(line.key, title, "fold", " ".join(said), fields=fields))
        form.parts[-1].buttons = line.ordering()
    starts = {"Add a move": {"action": "move", "towards": "nearest"}}
    if "attack" in names:
        starts = {"Add an attack": {"action": "attack", "target": "weakest"}} | starts
    if scripted := [name for name, each in abilities.items() if "kind" not in table_at(each)]:
        starts["Add an ability"] = {"action": "use", "using": scripted[0], "target": "weakest"}
    form.buttons = {k: {"edit": "append", "path": key, "value": v} for k, v in starts.items()}
    return form


def _abilities(owner: Entry) -> Table:
    """Those of a character, or of a team's members."""
    outline, name = owner.outline, owner.path[-1]
    found: Table = {}
    for member in outline.members(name) if owner.path[0] == "team" else [name]:
        sheet = outline.characters[member]
        held = map(str, [*as_list(sheet.get("abilities")), *as_list(sheet.get("known"))])
        found |= table_at(sheet, "ability")
        found |= {each: table_at(outline.whole, "ability", each) for each in held}
    return found
