"""Bounds on what users may ask for. Each is far above real play, and keeps work finite."""

SCENARIO_BYTES = 1_000_000
NESTING = 12
# The files that one scenario uses: how many, how long a chain of them, and their bytes together.
RULE_FILES = 50
RULE_FILE_DEPTH = 8
RULE_FILES_BYTES = 4_000_000
# A creature that is like a creature that is like another, and so on.
LIKE_DEPTH = 8
# The values that `like` and braces make, in all the sheets or in one table.
INHERITED_VALUES = 500_000
# A text in `with`.
BLANK_LENGTH = 500
# Of those that each cost a search for the nearest name, before no more are looked for.
MISNAMINGS = 30
NAME_LENGTH = 60
CHARACTERS = 200
TEAMS = 20
ABILITIES = 500
STAGES = 100
HAZARDS = 50
GROUNDS = 50
# Squares to a side.
CREATURE_SIZE = 6
GRID_SIDE = 200
GRID_WALLS = 500
PLANE_SIDE = 2_000
PLANE_WALLS = 40
ROUNDS = 1_000
# A stat, a skill, a modifier or any other number that is a count of dice.
DICE = 100
# One roll throws no more than this, whatever its terms add up to.
POOL = 1_000
# HP, damage, minutes and every other number.
NUMBER = 1_000_000
# The words in one command: boosts, or skills to memorise.
COMMAND_WORDS = 50

# The events of an audited table log, which include every turn ended to reach a row.
AUDIT_EVENTS = 400_000
# The times that one row is played to try its open rolls, and that all of a log's rows are.
TRIALS = 600
AUDIT_TRIALS = 100_000
# Each undo folds the log again, so undos times events bounds the work of replaying it.
UNDOS_TIMES_EVENTS = 30_000_000

# Data rules: the tables of each kind, and the effects in all of them together.
RULES = 500
EFFECTS = 5_000
# On the board at once. One more takes the place of the oldest.
ZONES = 30
# Rules that set each other off, and the steps that one command may take, before no more are.
TRIGGER_DEPTH = 12
RESOLUTION_STEPS = 5_000
