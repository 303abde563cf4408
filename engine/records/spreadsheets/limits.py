"""The limits of any spreadsheet that is read."""

MAX_COLUMNS = 64
MAX_CELL_LENGTH = 2_000
# The header is looked for in this many lines.
MAX_HEADER_LINE = 100
