"""One short session of each kind, told in full. A change in the rules shows as a change here."""

import re
from pathlib import Path

import pytest

from engine.kernel.replay import Replay
from engine.story import narrate
from tests.support import Scene, command

# Rows as in a table log. The session rolls the dice, so these also pin the generator down.
PLAYS = {
    "rings": (
        ["squares"],
        """Ila,threaten  Ila,examine,Boar  Ila,attack,Boar,net  Jon,attack,Boar,axe
        Jon,move,,,1 5  Jon,skill,,douse  Boar,attack,Ila,axe  Boar,move,,,6 2  Crow,attack,Ila,dart
        GM,set,Jon,hp=0  Ila,move,,,2 4  Ila,resuscitate,Jon  Ila,heal,Jon,poultice  GM,undo
        Ila,surrender,Boar,brawn+charm  Jon,convince,Boar  Boar,yield  Crow,yield  Crow,end""",
    ),
    "ruins": (
        ["sands", "Ghoul.at=[20, 5]", "Quill.start.mp=3", "Oru.start.hp=4"],
        """Oru,recover,,fatigue  Oru,sprint,,,17 5  Oru,attack,Ghoul,club  Pia,move,,,12 11
        Pia,cast,Ghoul,spark+power  Quill,recover,,mp  Quill,recover,,mp  Quill,recover,,mp
        Rask,recover,,mp  Sefa,cast,Sefa,bark  Ghoul,attack,Oru,club  Ghoul,attack,Oru,trip
        Oru,move,,,10 5  Oru,disengage,,,10 5  Pia,cast,Ghoul,spark  Pia,end""",
    ),
    "mixed": (
        [
            "squares",
            "rules=mixed",
            "Jon.start.hp=0",
            "Ila.stats.aptitude=5",
            "Ila.start={hp=4, karma=1}",
        ],
        """Ila,recover,,fatigue  Ila,move,,,0 4  Ila,move,,,0 7  Ila,karma,Ila,advantage
        Ila,recover,,fatigue  Boar,attack,Jon,axe  Boar,attack,Jon,axe  Crow,yield
        Ila,heal,Jon,charity  Ila,flee""",
    ),
    "aubaine": (
        [
            "glade",
            "Ada.start={hp=4, karma=1}",
            "Pox.start.statuses=['surprised']",
            "Pox.initiative=20",
        ],
        """Ada,use,Ben,war-chant  Ada,karma,Ben,advantage  Ben,use,Orc,dagger
        Ben,use,Orc,off-hand-dagger  Ben,move,,,2 6  Orc,react,,longsword  Orc,use,Ben,dread
        Orc,use,Ada,grapple  Pox,use,Ada,shortbow  GM,set,Ada,hp=0  Ada,use,Orc,heavy-blow
        Ada,use,Orc,longsword  Ben,move,,,2 4  Ben,use,Ada,cauterise  Orc,use,,dodge
        Orc,pick,,parry  Ada,use,,stand  Ada,use,Orc,heavy-blow  Ben,use,,flame-burst,5 3
        Ben,end""",
    ),
    "campaign": (
        ["journey", "Uma.start={hp=6, energy=4}"],
        """GM,fight  Uma,attack,Wolf,kick  Vik,attack,Wolf,staff  GM,set,Wolf,hp=0  Vik,end
        GM,award,pilgrims,minor+the-pass  GM,milestone,pilgrims,choice  Uma,choose,,potential
        Uma,spend,,potential+memory  Uma,spend,,xp+lore  Uma,heal,Uma,tea  Uma,rest,,short
        Uma,memorise,,tea+relic+lore  GM,wait,,45  GM,grant,Vik,karma  GM,fight
        Bear,yield  Bear,end  Vik,rest,,long  Vik,rest,,long""",
    ),
}


def play_through(name):
    setting, rows = PLAYS[name]
    scene = Scene(*setting, seed=b"golden")
    for row in re.split(r"\s{2,}", rows):
        scene.turn_of(row.partition(",")[0])
        scene.game.submit(command(row)._replace(details=None))
    return scene.game


@pytest.mark.parametrize("name", PLAYS)
def test_playthrough(name, up_to_date):
    lines = [
        f"{seq:3}  {words}  [{getattr(event, 'rule', event.kind)}]\n"
        for seq, event, state in Replay(play_through(name).log()).steps()
        if (words := narrate(state, event))
    ]
    up_to_date(Path(__file__).with_name(f"{name}.txt"), "".join(lines))
