"""A what-if plays what never happened, so it could tell what the session never did."""

import json

import pytest

import turnwright
from events.errors import TurnwrightError
from tests.turnwright.web.secrets.marks import VIEWERS, leaks
from turnwright.operations.explain import explain
from turnwright.operations.replay import replay
from turnwright.operations.whatif import whatif

QUESTIONS = [
    {"turn": 1, "command": "Asha,threaten", "count": 3},
    {"turn": 1, "command": "Asha,examine,Sentry"},
    {"turn": 1, "command": "Asha,attack,Zebr King,sword"},
    {"turn": 1, "command": "Asha,attack,Sentry,oka-kick"},
    {"turn": 1, "command": "Asha,surrender,Sentry,might+coerce", "dice": "6 6 6 6 / 1"},
    {"turn": 1, "command": "GM,set,Sentry,team=party"},
    # Were the party to live through the second fight, it would meet those of the third.
    {"turn": 1, "overrides": ["options.core.disabled=['attack']"], "count": 3},
    {"turn": 3, "command": "Sentry,examine,Asha"},
    {"turn": 3, "command": "Sentry,end"},
    {"turn": 3, "dice": "6"},
]


def answers_to(store, session, viewer, questions):
    """Each answer or refusal, and the branch as its viewer then watches it."""
    answers = {}
    for question in questions:
        try:
            result = whatif(store, session, viewer=viewer, **question)
        except TurnwrightError as error:
            answers[f"refused {question}"] = str(error)
            continue
        watched = [show(store, result["session"], viewer=viewer) for show in (replay, explain)]
        answers[f"answered {question}"] = json.dumps([result, watched])
    return answers


@pytest.mark.parametrize("source", ["playtest", "audit"])
def test_no_question_brings_out_a_secret(store, sessions, source):
    session = sessions[source]
    violations = store.load(session).run.details.get("violations", [])
    questions = QUESTIONS + [{"line": each["line"], "by_the_rules": True} for each in violations]
    for viewer in VIEWERS:
        answers = answers_to(store, session, viewer, questions)
        assert any(place.startswith("answered") for place in answers)
        assert leaks(viewer, answers) == {}
    assert leaks("spectator", answers_to(store, session, "GM", questions[:1]))


def test_the_command_the_function_and_the_route_keep_the_viewer(desk, service, store, sessions):
    session = sessions["playtest"]
    asked = ("whatif", session, "--turn", 1, "--do", "Asha,threaten", "--store", store.path)
    answers = {way: desk.run(*asked, "--as", "Asha", *way)[0] for way in [(), ("--json",)]}
    branch = turnwright.whatif(session, turn=1, do="Asha,threaten", viewer="Asha", store=store.path)
    answers["function"] = json.dumps(branch) + repr(branch)
    body = {"seq": explain(store, session, turn=1)[1]["seq"], "command": {"action": "threaten"}}
    branched = service.http.post(f"/api/sessions/{session}/whatif?as=Asha", json=body)
    assert leaks("Asha", answers | {"route": branched.raise_for_status().text}) == {}
