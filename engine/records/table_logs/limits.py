"""The limits of a table log, all far above an evening's play."""

from engine.records.spreadsheets.limits import MAX_COLUMNS

MAX_BYTES = 5_000_000
# An xlsx file is a zip archive, whose content can be far larger than the file.
MAX_UNPACKED_BYTES = 20_000_000
# Each takes time and memory to parse. A full log of ten columns has about two thirds of this.
MAX_XML_ELEMENTS = 750_000
MAX_ROWS = 20_000
# Empty ones included.
MAX_LINES = 100_000
TOO_MANY_LINES = f"a table log has at most {MAX_LINES:,} lines. Delete the empty ones at its end."
TOO_MANY_COLUMNS = f"a table log has at most {MAX_COLUMNS} columns."
MAX_DICE_IN_ROLL = 200
MAX_FAULTS_SHOWN = 20
