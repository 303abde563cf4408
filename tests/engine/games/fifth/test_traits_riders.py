"""Holds, afflictions, and the actions that several creatures have."""

import pytest

from tests.engine.games.fifth.arena import Played

STAB = "Rex,use,Ann,spear,,"


def using(keys, *more):
    """Ann has "it", and Rex will last."""
    return [f"ability.it={{{keys}}}", 'Ann.abilities=["it", "spear (guard)"]', "Rex.hp=40", *more]


def giving(status, *more):
    return using(f'targets="enemy", do=[{{apply="{status}"}}]', *more)


def trait(like, values):
    return f'trait.own={{like="{like}", with={{{values}}}}}', 'Ann.traits=["own"]'


IT = "Ann,use,Rex,it"
SWALLOWER = using(
    'like="swallow", save="strength >= 15"',
    *trait("digestion", 'damage="1d6", threshold=5, dc=15'),
    'ability.grab={targets="enemy", actions=0, do=[{apply="grappled"}]}',
    'Ann.abilities=["it", "grab", "spear (guard)"]',
    "Bo.at=[4, 4]",
)
SWALLOW = "Ann,use,Rex,grab", f"{IT},,2"


def test_the_swallowed_are_cut_off_and_digested():
    rows = "Bo,use,Rex,spear,,15 15 / 1 !", "Rex,use,Bo,spear,,15 15 / 1 !"
    for row in rows:
        Played(SWALLOWER, *SWALLOW, row)
    played = Played(SWALLOWER, *SWALLOW, "Tor,end", "Ann,roll,,,,4")
    assert played.lost("Rex") == 4
    assert played.statuses("Rex") == {"swallowed", "blinded", "restrained"}


@pytest.mark.parametrize(("hp", "rows"), [(11, ["Rex,end,,,,2"]), (5, [])])
def test_the_swallowed_cut_their_way_out(hp, rows):
    played = Played(
        [*SWALLOWER, f"Ann.start.hp={hp}", "team.party.players=false"],
        *SWALLOW,
        f"{STAB}15 15 / 4",
        *rows,
    )
    assert played.statuses("Rex") == {"prone"}
    assert "gorged" not in played.statuses("Ann")


def test_a_blast_does_not_reach_the_swallowed():
    blast = 'ability.blast={area={radius=1}, save="dexterity >= 30", half=true, damage=6}'
    rules = [*SWALLOWER, blast, 'Bo.abilities=["blast"]', "Bo.at=[5, 3]"]
    assert Played(rules, *SWALLOW, "Bo,use,,blast,,2 2").lost("Rex") == 0


def test_a_gulp_needs_no_save():
    rules = [*SWALLOWER, 'ability.gulps={like="gulp"}', 'Ann.abilities=["gulps", "grab"]']
    assert "swallowed" in Played(rules, SWALLOW[0], "Ann,use,Rex,gulps").statuses("Rex")


def test_the_engulfed_are_harmed_until_they_escape():
    harm = trait("harm the held on their turn", 'status="engulfed", damage="1d6", type="acid"')
    rules = using('like="engulf", save="strength >= 15"', *harm)
    played = Played(rules, f"{IT},,2", "Rex,roll,,,,4", "Rex,use,Ann,escape,,15")
    assert (played.lost("Rex"), played.statuses("Rex"), played.statuses("Ann")) == (4, set(), set())


CLINGER = 'like="attach", attack="1d20", damage=1'


def test_the_attached_follow_and_share_their_pain():
    rules = using(CLINGER, *trait("shared pain", 'status="beset"'))
    played = Played(rules, f"{IT},,18", "Rex,move,,,9 3", f"{STAB}15 / 5")
    assert (played.lost("Ann"), played.lost("Rex")) == (3, 4)


@pytest.mark.parametrize(
    ("dc", "dice", "left"), [(0, "", set()), (14, "13", set()), (14, "12", {"beset"})]
)
def test_pulling_off(dc, dice, left):
    rules = using(CLINGER, f"Ann.skills.escape_dc={dc}")
    assert Played(rules, f"{IT},,18", f"Rex,use,Ann,pull off,,{dice}").statuses("Rex") == left


def test_the_attached_let_go_of_the_fallen():
    rules = using(CLINGER, "Rex.start.hp=2", "Ann.actions=2")
    assert Played(rules, f"{IT},,18", f"{IT},,18").statuses("Ann") == set()


@pytest.mark.parametrize(
    ("status", "rows", "left"),
    [
        ("enmeshed", ["Rex,use,Rex,cut free,,15 2"], {"enmeshed", "restrained"}),
        ("enmeshed", ["Tor,use,Rex,cut free,,15"], set()),
        ("on fire", ["Rex,roll,,,,3", "Rex,use,,put out"], {"prone"}),
        ("slumbering", ["Tor,use,Rex,shake awake"], {"prone"}),
        ("slumbering", ["Bo,use,Rex,spear,,15 / 1"], {"prone"}),
        ("infernal wound", ["Rex,roll,,,,3", "Rex,use,Rex,stanch,,12"], set()),
        (
            "deep infernal wound",
            ["Rex,roll,,,,3 3 3", "Rex,use,Rex,stanch,,16"],
            {"deep infernal wound"},
        ),
    ],
)
def test_what_ends_an_affliction(status, rows, left):
    assert (
        Played(giving(status, "Tor.at=[5, 3]", "Bo.at=[4, 6]"), IT, *rows).statuses("Rex") == left
    )


def test_a_web_walker_is_not_caught():
    assert Played(giving("enmeshed", 'Rex.traits=["web walker"]'), IT).statuses("Rex") == set()


@pytest.mark.parametrize(
    ("status", "x"), [("speed cut 2", 8), ("speed halved", 7), ("no speed", 4)]
)
def test_speed_cuts(status, x):
    Played(giving(status), IT, *[f"Rex,move,,,{x} 3"] * (x > 4), f"Rex,move,,,{x + 1} 3 !")


@pytest.mark.parametrize(
    ("status", "dice", "lost"),
    [
        ("rattled", "2 15", 0),
        ("strength sapped 4", "15 15 / 6 / 2", 5),
        ("giddy 6", "15 / 3", 0),
    ],
)
def test_what_spoils_an_attack(status, dice, lost):
    assert Played(giving(status), IT, STAB + dice).lost("Ann") == lost


def test_cut_armour():
    assert (
        Played(giving("armour cut", "Bo.at=[4, 4]"), IT, "Bo,use,Rex,spear,,11 / 1").lost("Rex")
        == 2
    )


def test_the_pestered_lose_their_concentration():
    rules = giving("pestered", "Bo.at=[4, 4]", 'Rex.start.statuses=["concentrating"]')
    assert Played(rules, IT, "Bo,use,Rex,spear,,15 / 1 / 18 2").statuses("Rex") == {"pestered"}


@pytest.mark.parametrize("status", ["no reactions", "sluggish"])
def test_no_reactions(status):
    Played(giving(status), IT, "Ann,move,,,0 3", "Rex,react,Ann,spear,,15 / 1 !")


@pytest.mark.parametrize(("first", "second"), [("dodge", "leap"), ("leap", "dodge")])
def test_the_slowed_have_an_action_or_a_bonus_action(first, second):
    rules = using('like="slowing breath", with={dc=11}', 'Rex.abilities=["leap"]')
    Played(rules, f"{IT},,2", f"Rex,use,,{first}", f"Rex,use,,{second} !")


def test_no_healing():
    rules = giving("no healing", 'Rex.traits=["regeneration 5"]', "Rex.start.hp=9")
    assert Played(rules, IT, "Rex,end")["Rex"].hp == 9


DRAIN = 'like="life drain", attack="1d20", with={damage="2d6"}'


@pytest.mark.parametrize(
    ("keys", "dice", "hp", "most"),
    [
        (DRAIN, "18 / 3 4", 33, 33),
        ('like="draining touch", save="wisdom >= 9", with={damage="1d8"}', "2 / 5", 35, 35),
        (
            'like="vampire bite", save="wisdom >= 9", with={piercing=2, necrotic="1d8"}',
            "2 / 5",
            33,
            35,
        ),
    ],
)
def test_draining(keys, dice, hp, most):
    rex = Played(using(keys, 'Rex.start.statuses=["incapacitated"]'), f"{IT},,{dice}")["Rex"]
    assert (rex.hp, rex.max_hp) == (hp, most)


@pytest.mark.parametrize(("rest", "most"), [("short", 4), ("long", 11)])
def test_only_a_long_rest_gives_the_maximum_back(rest, most):
    rules = [f"ability.it={{{DRAIN}}}", 'Rex.abilities=["it"]', "Rex.start.hp=1"]
    rules += ['stage=[{fight=["Rex"]}, {fight=["Tor"]}]']
    fight = "GM,fight", "Rex,use,Ann,it,,18 / 3 4", "Ann,use,Rex,spear,,15 / 1", "Ann,end"
    ann = Played(rules, *fight, f"Ann,rest,,{rest}")["Ann"]
    assert (ann.hp, ann.max_hp) == (most, most)


def test_whoever_is_drained_to_nothing_dies():
    rules = using(DRAIN, "Rex.hp=7", "team.foes.players=true")
    assert "dead" in Played(rules, f"{IT},,18 / 3 4").statuses("Rex")


@pytest.mark.parametrize(
    ("like", "first", "second"),
    [
        ("petrification", "restrained", "petrified"),
        ("sleep breath", "incapacitated", "unconscious"),
        ("paralyzing breath", "incapacitated", "paralyzed"),
    ],
)
def test_what_takes_two_failed_saves(like, first, second):
    rules = using(f'like="{like}", with={{dc=12}}')
    assert Played(rules, f"{IT},,2").statuses("Rex") == {first}
    assert second in Played(rules, f"{IT},,2", "Rex,end,,,,2").statuses("Rex")
    assert Played(rules, f"{IT},,2", "Rex,end,,,,18").statuses("Rex") == set()


def test_a_weakening_breath_is_shaken_off():
    rules = using('like="weakening breath", with={dc=12, status="strength sapped 6"}')
    assert Played(rules, f"{IT},,2", "Rex,end,,,,18 2").statuses("Rex") == {"strength sapped 6"}
    assert Played(rules, f"{IT},,2", "Rex,end,,,,18 18").statuses("Rex") == set()


def test_one_success_against_daunting_is_enough():
    rules = using('like="daunting", save="wisdom >= 11"', "Ann.actions=2")
    assert Played(rules, f"{IT},,2").statuses("Rex") == {"frightened"}
    Played(rules, f"{IT},,18", f"{IT},,2 !")


@pytest.mark.parametrize(("statuses", "row"), [(["prone"], f"{IT},,2"), ([], f"{IT},,2 !")])
def test_only_the_prone_are_trampled(statuses, row):
    rules = using(
        'like="trample", save="dexterity >= 16", damage=6', f"Rex.start.statuses={statuses}"
    )
    assert Played(rules, row).lost("Rex") == 6 * len(statuses)
