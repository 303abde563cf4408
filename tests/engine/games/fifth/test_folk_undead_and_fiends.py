"""What is particular to each humanoid, giant, fey, undead and fiend."""

import pytest

from tests.engine.games.fifth.arena import Played

HIT = "Ann,use,Rex,spear,,19 / 1"
FIREBALL = " ".join("1" * 10)


def case(creature, rows, *changes, **expected):
    """Rex is the creature, and Ann beside it has 100 HP. A number is HP lost; text is statuses."""
    rules = [f"Rex.like={creature}", "Ann.hp=100", *changes]
    rows = rows.split("; ")
    return pytest.param(rules, rows, expected, id=f"{creature}: {rows[-1]}")


def zap(keys):
    return f"ability.zap={{range=20, {keys}}}", 'Ann.adds.abilities=["zap"]'


# fmt: off
FOLK = [
    case("mage", "Ann,use,Rex,spear,,16 / 1; Rex,react,,shield", Rex=0),
    case("mage", f"{HIT}; Rex,react,,shield !", "Rex.start.protective_magic_uses=0", Rex=2),
    case("archmage", "Ann,use,Rex,zap", *zap('do=[{apply="charmed"}]'), Rex=""),
    case("berserker", "Rex,use,Ann,greataxe,,2 15 / 1", "Rex.start.hp=33", Ann=4),
    case("pirate captain", "Rex,use,Ann,rapier,,15 / 1 1; Rex,use,Ann,rapier,,2 15 / 1 1", Ann=12),
    case("pirate captain", "Ann,use,Rex,spear,,16; Rex,react,,riposte,,15 / 1 1", Ann=6, Rex=0),
    case("vampire familiar", "Rex,use,Ann,umbral dagger,,15 / 1 / 1 1 1", Ann=""),
    case("vampire familiar", "Rex,use,Ann,umbral dagger,,15 / 1 / 1 1 1", "Ann.start.hp=5",
         Ann="dying, unconscious, prone, stable, poisoned, paralyzed"),
]
GIANTS = [
    case("ettin", "Rex,use,Ann,morningstar,,15 / 1 1; Ann,use,Rex,spear,,19 2", Ann="", Rex=0),
    case("fire giant", "Rex,use,Bo,hammer throw,,15 15 / 1 1 1 / 1", "Bo.hp=50", Bo="rattled"),
    case("frost giant", "Rex,use,Ann,great bow,,15 15 / 1 1 / 1 1", Ann="speed cut 2"),
    case("frost giant", "Rex,use,Rex,war cry,,1 1; Rex,use,Ann,frost axe,,2 15 / 1 1 / 1 1; "
         f"{HIT}", Ann=10, Rex=0),
    case("hill giant", "Rex,use,Ann,tree club,,15 / 1 1 1; Rex,use,Bo,trash lob,,15 15 / 1 1",
         Ann="prone", Bo="poisoned"),
    case("stone giant", "Bo,use,Rex,spear,,19 / 6; Rex,react,,deflect missile,,1 / 2 / 3",
         "Ann.at=[20, 12]", "Rex.at=[3, 5]", Rex=0, Bo=9),
    case("stone giant", "Bo,use,Rex,spear,,20 / 6 6; Rex,react,,deflect missile,,1",
         "Rex.at=[3, 5]", "Ann.at=[0, 0]", Rex=6, Bo=0),
    case("stone giant", f"{HIT}; Rex,react,,deflect missile !", Rex=2),
    case("troll", "Rex,use,Ann,charge; Rex,use,Ann,rend,,15 / 1 1", "Rex.at=[8, 3]", Ann=6),
]
FEY = [
    case("bugbear warrior", "Rex,use,Ann,grab,,15 / 1 1; Ann,end; "
         "Rex,use,Ann,light hammer,,2 15 / 1 1 1", Ann=9),
    case("bugbear stalker", "Rex,use,Ann,quick grapple,,2; Rex,use,Ann,morningstar,,2 15 / 1 1",
         Ann=5),
    case("centaur trooper", "Rex,use,Ann,trampling charge,,2 / 1", "Rex.at=[10, 3]", Ann="prone"),
    case("dryad", "Rex,use,Ann,charm monster,,2 2; Ann,end; Rex,use,Bo,charm monster,,2 2",
         Ann="", Bo="won over, charmed"),
    case("goblin warrior", "Rex,use,Ann,scimitar,,15 / 1", Ann=3),
    case("goblin warrior", "Rex,use,Ann,scimitar,,2 15 / 1 / 4", 'Ann.start.statuses=["prone"]',
         Ann=7),
    case("goblin warrior", "Rex,use,Ann,scimitar,,2 20 / 1 1 / 4 4",
         'Ann.start.statuses=["prone"]', Ann=12),
    case("goblin boss", f"{HIT}; Rex,react,,redirect attack", "Tor.at=[5, 3]", Rex=0, Tor=2),
    case("hobgoblin captain", "Rex,use,Ann,greatsword,,2 15 / 1 1 / 1; "
         "Tor,use,Ann,spear,,2 15 / 1", "Tor.at=[2, 3]", Ann=7),
    case("hobgoblin captain", "Tor,use,Bo,spear,,15 / 1", "Tor.at=[4, 9]", Bo=2),
    case("sea hag", "Ann,roll,,,,2; Bo,roll,,,,19; Rex,use,Ann,death glare,,2 / 1 1 1", Ann=3),
    case("sea hag", "Ann,roll,,,,2; Bo,roll,,,,19; Rex,use,Ann,death glare,,2",
         "Ann.start.hp=20", Ann=100),
    case("worg", "Rex,use,Ann,bite,,15 / 1; Tor,use,Ann,spear,,2 15 / 1", "Tor.at=[2, 3]", Ann=6),
]
UNDEAD = [
    case("ghast", "Ann,roll,,,,2", Ann="poisoned"),
    case("ghost", "Rex,use,Ann,horrific visage,0 3,2 / 1 1", Ann="frightened"),
    case("ghost", "Rex,use,Ann,horrific visage,0 3,19", Ann="inured"),
    case("ghoul", "Rex,use,Ann,claw,,15 / 1 / 2", Ann="paralyzed"),
    case("ghoul", "Rex,use,Ann,claw,,15 / 1", 'Ann.tags=["elf"]', Ann=""),
    case("lich", "Ann,end; Rex,react,Ann,deathly teleport,,2 3; Bo,end", Ann=5),
    case("minotaur skeleton", "Rex,move,,,4 3; Rex,use,Ann,gore,,15 / 1 1 / 1 1", "Rex.at=[8, 3]",
         Ann=8),
    case("mummy", "Rex,use,Ann,rotting fist,,15 / 1 / 1 1 1; Bo,use,Ann,healing word,,4 4",
         "Bo.like=priest", Ann=7),
    case("mummy", "Rex,use,Ann,rotting fist,,15 / 1 / 1 1 1; Ann,use,Ann,remove curse",
         'Ann.adds.abilities=["remove curse"]', "Ann.slot_3=1", Ann=""),
    case("mummy", "Rex,use,Bo,rotting fist,,15 / 5 / 1 1 1", "Bo.at=[4, 4]", Bo="dead"),
    case("mummy", "Rex,use,Ann,dreadful glare,,19; Ann,end; Rex,use,Ann,dreadful glare,,2 !",
         Ann="inured"),
    case("mummy lord", "Ann,use,Rex,spear,,15; Rex,react,,whirlwind of sand", "Ann.at=[0, 3]",
         Ann="blinded", Rex=0),
    case("mummy lord", "Ann,end; Rex,react,Bo,necrotic strike,,15 15 / 1 1 1 1 1 1", Bo=10),
    case("shadow", "Rex,use,Ann,draining swipe,,15 / 1 / 3", "Ann.stats.strength=-3",
         Ann="strength drained"),
    case("shadow", "Rex,use,Ann,draining swipe,,15 / 1 / 4", "Ann.stats.strength=-3", Ann="dead"),
    case("swarm of crawling claws", "Rex,use,Ann,swarm of grasping hands,,15 / 1 1",
         "Rex.start.hp=24", Ann=4),
    case("vampire", "Rex,use,Ann,charm,,2 2; Rex,use,Ann,bite,,2 / 1 / 1 1 1",
         Ann="in thrall, charmed"),
    case("vampire", "Rex,use,Ann,charm,,2 2; Rex,use,Ann,grave strike,,15 / 1 / 1 1",
         Ann="grappled"),
    case("vampire spawn", "Rex,use,Ann,bite !; Rex,use,Ann,claw,,15 / 1 1; "
         "Rex,use,Ann,bite,,2 / 1 / 2 2 2", "Rex.start.hp=80", Ann=15, Rex=4),
    case("will-o'-wisp", "Rex,use,,vanish; Ann,use,Rex,spear,,19 2", Rex=0),
    case("will-o'-wisp", "Rex,use,,vanish; Rex,use,Ann,shock,,2 15 / 1 1", Ann=4, Rex=""),
    case("will-o'-wisp", "Rex,use,Ann,shock,,15 / 1 1; Rex,use,Ann,consume life,,2 / 1 1 1",
         "Ann.start.hp=1", "Rex.start.hp=20", Ann="dead", Rex=4),
    case("zombie", f"{HIT} / 4", "Rex.start.hp=2", Rex=14),
]
FIENDS = [
    case("balor", f"{HIT} / 2 / 19 / {FIREBALL[2:]} / {FIREBALL[2:]}", "Rex.start.hp=1",
         Ann=18, Bo=9),
    case("balor", "Rex,use,Ann,lightning blade,,15 / 1 1 1 / 1 1 1 1", Ann="no reactions"),
    case("balor", "Rex,end,,,,1 2 3", Ann=6),
    case("barbed devil", "Rex,use,Ann,claws,,15 / 1 1; Ann,end; Rex,roll,,,,7", Ann=12, Bo=0),
    case("bearded devil", "Rex,use,Ann,beard,,15 / 1", Ann="poisoned, no healing"),
    case("bearded devil", "Rex,use,Ann,beard,,15 / 1", 'Ann.immune=["poisoned"]', Ann=""),
    case("bearded devil", "Rex,use,Ann,infernal glaive,,15 / 1 / 2; Ann,roll,,,,6", Ann=10),
    case("bone devil", "Rex,use,Ann,infernal sting,,15 / 1 1 / 1 1 1 1",
         Ann="poisoned, no healing"),
    case("chain devil", "Rex,use,Bo,conjure infernal chain,,2 / 1 1; Rex,use,Bo,chain,,2 2",
         Bo="restrained"),
    case("chain devil", "Ann,end; Rex,react,Bo,unnerving gaze,,2", Bo="frightened"),
    case("dretch", "Rex,use,Ann,fetid cloud,,2", Ann="poisoned, sluggish"),
    case("erinyes", "Rex,use,Ann,entangling rope,,2 / 1 1 1 1; Ann,end; "
         "Rex,use,Bo,entangling rope,,2 / 1 1 1 1", Ann="", Bo="restrained"),
    case("gnoll warrior", "Rex,use,Ann,rend,,15 / 1; Rex,react,Ann,rampage,,15 / 1",
         "Ann.start.hp=50", Ann=56),
    case("hezrou", "Ann,roll,,,,14", Ann="poisoned"),
    case("horned devil", "Rex,use,Ann,infernal tail,,2 / 1; Ann,roll,,,,1 2 3", Ann=13),
    case("ice devil", f"Rex,use,Ann,ice spear,,15 / 1 1 / 1 1 1; Ann,move,,,3 4; {HIT} !", Rex=0),
    case("ice devil", f"Rex,use,Ann,ice spear,,15 / 1 1 / 1 1 1; {HIT}; Ann,move,,,3 4 !", Rex=2),
    case("incubus", "Rex,use,Ann,nightmare,,2 / 1 1 1 1", Ann=4),
    case("incubus", "Rex,use,Bo,nightmare,,2", Bo="slumbering, unconscious, prone"),
    case("lamia", "Rex,use,Ann,corrupting touch,,2 / 1 1 1", Ann="corrupted, charmed, poisoned"),
    case("marilith", "Ann,use,Rex,spear,,15; Rex,react,,parry; Bo,use,Rex,spear,,15; "
         "Rex,react,,parry", "Bo.at=[3, 4]", Rex=0),
    case("nalfeshnee", f"Rex,use,Ann,horror nimbus,,2 / {FIREBALL[4:]}",
         Ann="horrified, frightened"),
    case("nalfeshnee", f"Rex,use,Ann,horror nimbus,,2 / {FIREBALL[4:]}; "
         "Rex,use,Ann,rend,,15 / 1 1 / 1 1", Ann=""),
    case("nalfeshnee", "Bo,move,,,3 12; Rex,react,Bo,pursuit; Rex,use,Bo,rend,,15 / 1 1 / 1 1",
         Bo=9),
    case("pit fiend", "Ann,roll,,,,2", Ann="frightened"),
    case("pit fiend", "Rex,use,Ann,bite,,15 / 1 1 1 / 2; Ann,roll,,,,1 1 1 1 1 1 / 2",
         "Rex.initiative=30", Ann=17),
    case("rakshasa", "Ann,use,Rex,zap,,1", *zap('tags=["magical"], save="wisdom >= 30", damage=5'),
         Rex=0),
    case("rakshasa", "Ann,use,Rex,zap,,20 20", *zap('tags=["spell"], attack="1d20", damage=5'),
         Rex=0),
    case("rakshasa", "Ann,use,Rex,spear,,19 / 1 / 3", 'Ann.start.statuses=["blessed"]', Rex=8),
    case("vrock", "Rex,use,Ann,spores,,2; Ann,roll,,,,7", Ann=7),
    case("vrock", "Rex,use,Ann,stunning screech,,2 / 1 1 1", "Tor.like=dretch", "Tor.at=[6, 3]",
         Ann="stunned", Tor=""),
]
# fmt: on


@pytest.mark.parametrize(("rules", "rows", "expected"), FOLK + GIANTS + FEY + UNDEAD + FIENDS)
def test_a_trait_or_a_rider(rules, rows, expected):
    played = Played(rules, *rows)
    for name, outcome in expected.items():
        if isinstance(outcome, int):
            assert played.lost(name) == outcome
        elif outcome == "dead":
            assert "dead" in played.statuses(name)
        else:
            assert played.statuses(name) == set(filter(None, outcome.split(", ")))


@pytest.mark.parametrize(
    ("caster", "rows"),
    [
        ("mage", ["Ann,use,Rex,fireball,14 3,2", "Rex,react,,counterspell,,2"]),
        ("night hag", ["Ann,use,Rex,magic missile,,1 / 1 / 1 / 1 / 1 / 1", "Rex,react,,shield"]),
    ],
)
def test_protective_magic_draws_on_one_pool(caster, rows):
    played = Played([f"Ann.like={caster}", "Rex.like=mage", "Rex.at=[14, 3]"], *rows)
    assert (played.lost("Rex"), played["Rex"].get("protective_magic_uses")) == (0, 2)


@pytest.mark.parametrize(
    ("creature", "row", "cut"),
    [
        ("specter", "life drain,,15 / 2 3", 5),
        ("wraith", "life drain,,15 / 1 1 1 1", 7),
        ("wight", "life drain,,2 / 3", 5),
        ("succubus", "draining kiss,,19 / 2 2 2 / 2", 3),
    ],
)
def test_a_drain_cuts_the_maximum(creature, row, cut):
    charm = ["Rex,use,Ann,charm,,2 2"] * (creature == "succubus")
    rows = [*charm, *["Ann,end"] * len(charm), f"Rex,use,Ann,{row}"]
    assert Played([f"Rex.like={creature}"], *rows)["Ann"].max_hp == 11 - cut


def summoned(played):
    return [each.sheet.like for each in played.state.on_board if "summoned" in each.statuses]


@pytest.mark.parametrize(("hp", "damage", "limbs"), [(60, 15, 1), (60, 14, 0), (94, 15, 0)])
def test_a_troll_loses_a_limb(hp, damage, limbs):
    rules = ["Rex.like=troll", f"Rex.start.hp={hp}", *zap(f'damage={damage}, type="slashing"')]
    played = Played(rules, "Ann,use,Rex,zap", "Ann,end")
    assert summoned(played) == ["troll limb"] * limbs
    assert ("exhaustion" in played.statuses("Rex")) == bool(limbs)


def test_a_troll_grows_its_limb_again():
    rules = ["Rex.like=troll", "Rex.start.hp=60", *zap('damage=15, type="slashing"')]
    played = Played(rules, "Ann,use,Rex,zap", "Rex,end")
    assert (played["Rex"].hp, played.statuses("Rex")) == (60, set())


def test_a_wraith_raises_one_specter_from_a_body():
    rows = ["Rex,use,Ann,life drain,,15 / 8 8 8 8", *["Bo,end", "Rex,use,,create specter"] * 2]
    assert summoned(Played(["Rex.like=wraith"], *rows)) == ["specter"]


@pytest.mark.parametrize(("face", "refused"), [(3, " !"), (4, "")])
def test_a_pit_fiend_casts_twice_and_must_recharge(face, refused):
    blast = f"Rex,use,Bo,fireball,0 13,2 / {FIREBALL}"
    rules = ["Rex.like=pit fiend", "Rex.at=[12, 3]", "Bo.hp=100"]
    rows = [blast, blast, "Ann,end", f"Rex,roll,,,,{face}", blast + refused]
    assert Played(rules, *rows).lost("Bo") == (20 if refused else 30)


@pytest.mark.parametrize(
    ("creature", "ability"), [("nightmare", "ethereal stride"), ("night hag", "plane shift")]
)
def test_leaving_for_another_plane(creature, ability):
    assert Played([f"Rex.like={creature}"], f"Rex,use,,{ability}")["Rex"].at is None
