"""Seeded logs with the shape and variety of real fights, made without the engine."""

from random import Random

from events.header import Header
from events.kinds.combat import Attempted, Damage, Moved, Rolled
from events.kinds.table import Declared, Entered, SessionDecided, TurnStarted, Undone
from events.log import Outcome, record
from events.store import Entry, build_segment

NAMES = ["Asha", "Bran", "Cael", "Dédé", "Orc 1", "Orc 2", "O'Hara", 'The "Rat"']
OUTCOME = Outcome("red", 3, 20, True)


def header(seed=0):
    sheets = {name: {"hp": 20, "stats": {"might": 3, "wits": 2}} for name in NAMES}
    scenario = {"rules": "rings", "character": sheets}
    return Header(rules_version="1", dice="test", seed=f"{seed:064x}", scenario=scenario)


def fight(seed, turns):
    random = Random(seed)
    events = [Entered(name, "red", (0, y), True, "core.setup") for y, name in enumerate(NAMES)]
    for turn in range(turns):
        actor, target = NAMES[turn % 8], random.choice(NAMES)
        to = (random.randrange(24), random.randrange(12))
        events += [
            TurnStarted(actor, turn // 8 + 1, turn + 1, 3),
            Declared(actor, "move", (), (), to, None, "core.move", 1),
            Moved(actor, to, random.randint(1, 5), "core.move"),
        ]
        for _ in range(2):
            faces = tuple(random.choices(range(1, 7), k=5))
            hits = sum(face > 4 for face in faces)
            pool, terms = (("might", 3), ("melee", 2)), (("sword", 2), ("hits", hits))
            events += [
                Declared(actor, "attack", (target,), ("sword",), None, None, "rings.attack", 1),
                Rolled(actor, "attack", pool, 6, faces, "hits", hits, "rings.pool"),
                Attempted(actor, target, hits > 0, hits, 1, "rings.attack"),
                Damage(actor, target, hits + 2, 0, random.randrange(20), 0, terms, "rings.attack"),
            ]
    return [*events, SessionDecided("red", True, "core.victory")]


def log_of(seed=0, turns=3):
    return record(header(seed), fight(seed, turns))


def log_with_undo():
    """Events 22 to 29, the second turn's attacks, are undone by event 30."""
    events = fight(0, 2)
    return record(header(), [*events[:-1], Undone(22, 29, 1, 2, "core.undo"), events[-1]])


def segment_of(run_id, indices, turns=3):
    return build_segment(run_id, [Entry(index, log_of(index, turns), OUTCOME) for index in indices])
