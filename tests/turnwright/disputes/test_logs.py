"""verify, export and import."""

import attrs
import pytest

from engine.kernel.knowledge import snapshot
from engine.kernel.replay import outcome_of
from events.errors import LogError
from events.kinds.combat import Damage, Moved, Rolled
from events.kinds.table import Entered, FightStarted
from events.log import record
from events.logfile import export_log
from events.store import Store
from tests.tables import audited, played, stored
from turnwright.operations.exchange import export_session, import_session
from turnwright.operations.replay import replay
from turnwright.operations.verify import verify, verify_file
from turnwright.operations.whatif import whatif


@pytest.fixture
def game():
    return played("rings-mirror")


def forged(game, kind, **changes):
    """The file with the first event of a kind changed and the chain recomputed, and that seq."""
    events = game.events.copy()
    seq = next(seq for seq, event in enumerate(events) if type(event) is kind)
    events[seq] = attrs.evolve(events[seq], **changes)
    return export_log(record(game.header(), events)), seq


def test_a_run_a_session_and_the_store_verify(desk):
    run = desk.play(4)
    for target, count in (([], 4), ([run], 4), (["latest"], 4), ([f"{run}-2"], 1)):
        result = desk.json("verify", *target)
        assert (result["sessions"], result["intact"], result["reproduced"]) == (count, True, True)
        assert result["rolls"]["derived"] > 0


def test_typed_dice_are_counted_as_unprovable(store):
    stored(store, audited("Ila,attack,Boar,axe,,6 5 1").game)
    assert verify(store)["rolls"] == {"derived": 0, "typed": 1}


@pytest.mark.parametrize(("kind", "change"), [(Damage, {"amount": 9}), (Rolled, {"faces": (6,)})])
def test_a_forgery_with_its_chain_recomputed_is_intact_but_not_reproduced(game, kind, change):
    data, seq = forged(game, kind, **change)
    result = verify_file(data, "forged")
    assert (result["intact"], result["reproduced"]) == (True, False)
    assert [fault["seq"] for fault in result["faults"]] == [seq]


@pytest.mark.parametrize(
    "harm",
    [
        lambda lines: [lines[0].replace(b'"seq":29', b'"seq":28'), lines[1]],
        lambda lines: lines[1:],
        lambda lines: [lines[0], *lines],
        lambda lines: lines[::-1],
    ],
    ids=["digit", "dropped", "repeated", "swapped"],
)
def test_a_damaged_file_is_located_and_never_imported(game, store, harm):
    lines = export_log(game.log()).splitlines()
    data = b"\n".join([*lines[:30], *harm(lines[30:32]), *lines[32:]])
    result = verify_file(data, "damaged")
    assert (result["intact"], result["faults"][0]["seq"]) == (False, 29)
    with pytest.raises(LogError, match=r"line 3[12]"):
        import_session(store, data, "damaged")
    assert store.runs() == []


def test_a_cut_file_gives_its_good_part_and_is_never_finished(game, store):
    data = export_log(game.log()).rstrip()
    for length in range(data.rindex(b"\n") + 1, len(data), 17):
        result = import_session(store, data[:length], "cut")
        assert (result["events"], result["finished"]) == (len(game.events) - 1, False)
        assert "cut short" in result["warnings"][0]
        assert not verify_file(data[:length], "cut")["intact"]
    assert len(store.runs()) == 1
    assert verify(store)["faults"] == []
    again = import_session(Store(store.path / "other"), export_session(store, "latest"), "again")
    assert not again["finished"]


def test_importing_twice_or_at_home_stores_nothing_new(game, store, tmp_path):
    session, other = stored(store, game), Store(tmp_path / "other")
    data = export_session(store, session)
    first, second = (import_session(other, data, "file") for _ in range(2))
    assert (first["new"], second["new"], len(other.runs())) == (True, False, 1)
    assert replay(other, first["session"])["state"] == replay(store, session)["state"]
    assert import_session(store, data, "file")["session"] == session


def test_a_log_that_does_not_fit_its_scenario_is_a_clear_error(game, store):
    data, seq = forged(game, Moved, actor="Nobody")
    with pytest.raises(LogError, match=f"event {seq} does not fit"):
        import_session(store, data, "odd")
    assert verify_file(data, "odd")["faults"][0]["seq"] == seq


def test_a_receipt_fits_the_whole_log_or_the_part_played_by_then(game, store):
    session = stored(store, game)
    for events in (len(game.events), 40):
        receipt = record(game.header(), game.events[:events]).receipt
        assert verify(store, session, receipt=receipt)["receipt_match"]["events"] == events
    assert not verify(store, session, receipt=played("rings-mirror", index=1).log().receipt)[
        "intact"
    ]


def test_a_seed_that_is_not_the_one_announced_is_a_fault(game, store):
    details = {"seed_commitment": "0" * 64}
    store.add_session("live", "mirror", game.log(), outcome_of(game.state), details=details)
    assert "announced" in verify(store)["faults"][0]["message"]


def test_a_stored_result_must_be_that_of_the_events(game, store):
    store.add_session("playtest", "m", game.log(), attrs.evolve(outcome_of(game.state), winner="x"))
    assert not verify(store)["reproduced"]


def test_another_rules_version_is_noted(game):
    log = record(attrs.evolve(game.header(), rules_version="0"), game.events)
    result = verify_file(export_log(log), "old")
    assert result["reproduced"] and "version 0" in result["notes"][0]


def test_a_rule_change_names_the_sessions_that_it_alters_and_where(store):
    stored(store, audited("Ila,attack,Boar,axe,,6 5 1").game)
    altered = stored(store, audited("Ila,end", "Jon,attack,Boar,axe,,4").game)
    [fault] = verify(store, overrides=["options.rings.hit_face=5"])["faults"]
    assert (fault["session"], fault["turn"]) == (altered, 2)
    assert "1 hit" in fault["message"] and "no hits" in fault["message"]


def test_a_damaged_segment_is_named(desk):
    run = desk.play(2)
    segment = next(desk.store_path.rglob("*events*.parquet"))
    segment.write_bytes(segment.read_bytes()[:-9])
    for target in ([], [f"{run}-0"]):
        assert segment.name in desk.run("verify", *target, status=1)[0]


def test_workers_find_what_one_process_finds(desk, store, monkeypatch):
    monkeypatch.setattr("turnwright.operations.verify._WORTH_WORKERS", 1)
    desk.play(80)
    alone, shared = (verify(store, overrides=["character.Ash.hp=5"], workers=n) for n in (1, 2))
    assert alone == shared
    assert alone["sessions"] == 80 and alone["faults"]
    assert "hpp" in desk.run("verify", "--set", "character.Ash.hpp=5", "--workers", 1, status=2)[1]


def with_scenario(game, **changes):
    header = attrs.evolve(game.header(), scenario=game.header().scenario | changes)
    return export_log(record(header, game.events))


@pytest.mark.parametrize("option", [{"gone": 1}, {"revival_hp": "no longer taken"}])
def test_a_log_opens_whole_though_todays_rules_do_not_take_one_of_its_options(game, store, option):
    options = game.header().scenario["options"]
    data = with_scenario(game, options=options | {"rings": options["rings"] | option})
    session = import_session(store, data, "old")["session"]
    assert replay(store, session)["state"] == snapshot(game.state)
    result = verify(store)
    assert result["reproduced"] and f"rings.{next(iter(option))}" in result["notes"][0]


def test_a_log_of_a_ruleset_that_is_not_installed_is_intact_and_says_what_it_needs(game, store):
    data = with_scenario(game, rules="rungs")
    result = verify_file(data, "foreign")
    assert (result["intact"], result["reproduced"]) == (True, False)
    with pytest.raises(LogError, match="'rungs', which is not installed"):
        import_session(store, data, "foreign")


def test_branching_from_a_state_that_was_forged_blames_the_log(game, store):
    data, seq = forged(game, FightStarted, order=("Nobody",))
    session = import_session(store, data, "forged")["session"]
    with pytest.raises(LogError, match=f"event {seq} is not what the rules give"):
        whatif(store, session, turn=1)


@pytest.mark.parametrize(("kind", "field"), [(Moved, "to"), (Entered, "at")])
def test_a_forged_spot_off_the_board_is_located_and_never_imported(game, store, kind, field):
    data, seq = forged(game, kind, **{field: (5, 5_000)})
    assert [fault["seq"] for fault in verify_file(data, "forged")["faults"]] == [seq]
    with pytest.raises(LogError, match=f"event {seq} does not fit .* off the board"):
        import_session(store, data, "forged")
