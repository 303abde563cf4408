import copy
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import limits
from engine.kernel.candidates import candidates
from engine.kernel.game import Game
from engine.scenario.load import load, load_data, load_text
from events.errors import TurnwrightError
from tests.support import SCENARIOS, rulebook

TEXT = (SCENARIOS / "squares.toml").read_text(encoding="utf-8")


def complaint(text=TEXT, *overrides):
    with pytest.raises(TurnwrightError) as caught:
        load_text(text, "mine.toml", overrides)
    return str(caught.value)


def test_a_typo_names_the_file_the_line_the_key_and_the_nearest_key():
    line = TEXT.splitlines().index("luck = 1") + 1
    assert complaint(TEXT.replace("luck = 1", "luk = 1")) == (
        f"mine.toml, line {line}: character.Ila.luk: unknown key. Did you mean 'luck'?"
    )


def test_every_fault_is_listed_at_once():
    text = TEXT.replace("luck = 1", "luk = 1").replace("hp = 8", 'hp = "eight"')
    text = text.replace('["dart"]', '["darts"]').replace("at = [3, 2]", "at = [6, 6]")
    keys = [line.split(": ")[1] for line in complaint(text, "options.rings.revival=1").splitlines()]
    assert sorted(keys) == [
        "character.Boar.at",
        "character.Crow.abilities",
        "character.Ila.luk",
        "character.Jon.hp",
        "options.rings.revival",
    ]


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("rules=ring", "Did you mean 'rings'?"),
        ("options.ruins.text=de", "cannot be 'de'"),
        ("character.Ila.start.hp=11", "more than the sheet's hp of 10"),
        ("character.Ila.at=[2, 3]", "already stands at [2, 3]"),
        ("character.Ila.hp.more=1", "is a value, not a table"),
        ("character.Ila.hp", "PATH=VALUE"),
        ("character.ila.hp=3", "there is no character 'ila'. Did you mean 'Ila'?"),
        ("ability.ax.damage=3", "there is no ability 'ax'. Did you mean 'axe'?"),
        ("board.size=[201, 10]", "from 1 to 200 squares"),
        ("character.Crow.count=1000000", "the limit is 200"),
        ("character.Ila.stats.brawn=101", "from 0 to 100"),
        ("options.core.round_cap=1001", "from 1 to 1,000"),
        ("description=" + "[" * 20 + "]" * 20, "nested more than 12 deep"),
    ],
)
def test_a_bad_override_says_what_is_wrong(override, words):
    assert words in complaint(TEXT, override)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rules = rings", "Words go in quotes"),
        ("roll = [might, melee]", "Words go in quotes"),
        ("rules = “rings”", "Curly quotes"),
        ("[character.Big Troll]", "A name with spaces"),
        ("hp: 3", "Write ="),
        ("players = True", "small letters"),
        ("surrender_below = 50%", "as a decimal"),
        ("damage = 1d6", "Dice go in quotes"),
        ("at = 3, 4", "square brackets"),
        ("who,action,target", "table log"),
    ],
)
@pytest.mark.parametrize("end", ["", "\n"])
def test_text_that_is_not_toml_gets_advice(line, words, end):
    assert words in complaint(f"# A comment\n{line}{end}")


def test_a_wrong_key_in_a_stage_is_its_only_fault():
    journey = (SCENARIOS / "journey.toml").read_text(encoding="utf-8")
    [fault] = complaint(journey, 'stage.3.wait="45"').splitlines()
    assert "stage.3.wait: must be a whole number" in fault
    assert "obstacle and xp go together" in complaint(journey, 'stage.1.obstacle=""')


def test_a_bundled_ruleset_may_be_in_capitals():
    assert rulebook("squares", "rules=RINGS").resolved == rulebook("squares").resolved


def test_too_much_text_is_refused_before_it_is_read():
    assert "larger than the limit" in complaint("?" * (limits.SCENARIO_BYTES + 1))


def test_an_override_adds_or_changes_a_key_and_falls_back_to_text():
    rules = rulebook(
        "journey", "options.ruins.text=fr", "Uma.start.hp=2", "stage.3.wait=5", "Uma.type=sea elf"
    )
    assert (rules.sheets["Uma"].start.hp, rules.sheets["Uma"].type, rules.stages[2].wait) == (
        2,
        "sea elf",
        5,
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = TEXT.replace("character.Ila", 'character."Zoë"')
    (tmp_path / "saved.toml").write_text(text, encoding=encoding, newline=newline)
    assert load(tmp_path / "saved.toml").scenario == load_text(text, "clean").scenario


@pytest.mark.parametrize("name", ["squares", "sands", "journey"])
def test_the_resolved_scenario_loads_as_itself(name):
    resolved = rulebook(name).resolved
    assert load_data(resolved, name).resolved == resolved


def paths(data, above=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*above, key)
        if isinstance(value, dict | list):
            yield from paths(value, (*above, key))


WHOLE = [rulebook(name).resolved for name in ("squares", "sands", "journey")]
WORDS = st.sampled_from(
    ["", "GM", "Ila", "Wolf", "wild", "axe", "slow", "dead", "left", "mixed", "ruins", "unlimited"]
)
VALUES = st.recursive(
    st.integers(-1, 12)
    | WORDS
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.dates()
    | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=5,
)


def loads_and_plays_or_complains(read):
    try:
        rules = read()
    except TurnwrightError as error:
        assert str(error).startswith(("fuzzed", "--set"))
        return
    game = Game(rules, b"").begin()
    for _ in range(5):
        if game.state.active:
            assert game.submit(candidates(game.state, game.state.active)[-1]) is None


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.data())
def test_any_value_anywhere_gives_a_game_or_a_clear_error(draws):
    data = copy.deepcopy(draws.draw(st.sampled_from(WHOLE)))
    for _ in range(draws.draw(st.integers(1, 2))):
        *above, key = draws.draw(st.sampled_from(list(paths(data))))
        place = data
        for part in above:
            place = place[part]
        if draws.draw(st.integers(0, 5)):
            place[key] = draws.draw(VALUES)
        else:
            del place[key]
    loads_and_plays_or_complains(lambda: load_data(data, "fuzzed"))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.text(max_size=4))
def test_any_slip_of_the_keyboard_gives_a_game_or_a_clear_error(at, cut, typed):
    loads_and_plays_or_complains(lambda: load_text(TEXT[:at] + typed + TEXT[at + cut :], "fuzzed"))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from(list(paths(tomllib.loads(TEXT)))),
    st.text(".=1a", max_size=3),
    st.text(max_size=6),
)
def test_any_override_gives_a_game_or_a_clear_error(path, more, value):
    override = f"{'.'.join(map(str, path))}{more}={value}"
    loads_and_plays_or_complains(lambda: load_text(TEXT, "fuzzed", [override]))
