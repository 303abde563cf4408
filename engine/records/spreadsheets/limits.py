"""The limits of a table log, all far above an evening's play."""

MAX_BYTES = 5_000_000
# An xlsx file is a zip archive, whose content can be far larger than the file.
MAX_UNPACKED_BYTES = 20_000_000
# Each takes time and memory to parse. A full log of ten columns has about two thirds of this.
MAX_XML_ELEMENTS = 750_000
MAX_ROWS = 20_000
# Empty ones included.
MAX_LINES = 100_000
TOO_MANY_LINES = f"a table log has at most {MAX_LINES:,} lines. Delete the empty ones at its end."
MAX_COLUMNS = 64
TOO_MANY_COLUMNS = f"a table log has at most {MAX_COLUMNS} columns."
MAX_CELL_LENGTH = 2_000
MAX_DICE_IN_ROLL = 200
# The header is looked for in this many lines.
MAX_HEADER_LINE = 100
MAX_FAULTS_SHOWN = 20
