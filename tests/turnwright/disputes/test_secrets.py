"""An opponent's odd values show nowhere on the other side until they are examined."""

import json

import pytest

from tests.support import rulebook
from tests.tables import sheet
from turnwright.operations.audit import audit
from turnwright.operations.exchange import export_session
from turnwright.operations.explain import explain, luck, why
from turnwright.operations.replay import replay

SECRETS = ("Boar.hp=7919", 'Boar.powers=["zugzwang"]', "Boar.resolve=97", "Boar.energy=6007")
ROWS = (
    "Ila,attack,Boar,axe,,6 5 1,Boar.hp=7915",
    "Ila,surrender,Boar,guile+charm,,6 6 / 1",
    "GM,set,Boar,hp=7920",
    "GM,set,Boar,hp=7910",
    "Boar,heal,Boar,poultice",
    "Boar,attack,Ila,axe,,6 5 1,energy=6006",
    "GM,undo",
)


def everything(store, session, viewer):
    views = [replay(store, session, viewer=viewer), explain(store, session, viewer=viewer)]
    views += [
        why(store, session, f"Boar.{f}", viewer) for f in ("hp", "max_hp", "powers", "energy")
    ]
    views.append(luck(store, session, viewer))
    text = json.dumps(views) + export_session(store, session, viewer).decode()
    return text.replace(session, "")


def session_of(store, *rows, apply=False):
    rules = rulebook("squares", *SECRETS)
    return audit(store, rules, sheet(*rows), "log.csv", apply=apply)["session"]


@pytest.mark.parametrize("apply", [False, True])
def test_nothing_hidden_shows_to_the_other_side(store, apply):
    session = session_of(store, *ROWS, apply=apply)
    theirs, gms = everything(store, session, "Ila"), everything(store, session, "GM")
    for secret in ("7919", "791", "7920", "zugzwang", "97 dice", "600", b"table".hex()):
        assert secret in gms
        assert secret not in theirs


def test_a_secret_examine_stays_from_teammates_and_the_maximum_never_shows(store):
    session = session_of(store, *ROWS, "Ila,examine,Boar,secret")
    examiner, teammate = (everything(store, session, name) for name in ("Ila", "Jon"))
    assert "7913" in examiner and "zugzwang" in examiner
    assert "7919" not in examiner
    assert "791" not in teammate and "zugzwang" not in teammate


def test_a_view_says_that_it_cannot_be_verified_or_imported(desk, store):
    desk.run("export", session_of(store, *ROWS), "--as", "ila", "-o", "view.jsonl")
    opening = json.loads((desk.folder / "view.jsonl").read_text().splitlines()[0])
    assert (opening["viewer"], opening["verifiable"]) == ("Ila", False)
    for command in ("import", "verify"):
        assert "one character's view" in desk.run(command, "view.jsonl", status=2)[1]
