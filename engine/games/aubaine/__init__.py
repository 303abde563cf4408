"""Aubaine: rest and progression between fights, which any game's fights can use."""

from engine.games.aubaine import advice, agonie, karma, memory, rest, rewards, spending, stages

CREDIT = "Aubaine, from its page on resting and progression (CC BY-NC-SA 4.0)."

# They go before a game's own mechanics, so that Agonie comes before its fate at 0 HP.
AUBAINE = (
    stages.MECHANIC,
    rest.MECHANIC,
    karma.MECHANIC,
    agonie.MECHANIC,
    memory.MECHANIC,
    rewards.MECHANIC,
    spending.MECHANIC,
    advice.MECHANIC,
)
