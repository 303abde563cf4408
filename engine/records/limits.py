"""The most that is read of a real table's log. docs/formats/records.md states each."""

# Of a file, of a folder's files, or of what a zip expands to.
LOG_BYTES = 1_000_000_000
# In a folder or a zip.
FILES = 100_000
# A zip expands to at most this many times its size.
ZIP_EXPANSION = 500
MESSAGES = 500_000
MESSAGE_BYTES = 5_000_000
# Foundry keeps pasted pictures within a message.
MESSAGE_BYTES_WITH_PICTURES = 50_000_000
ROLLS_IN_A_MESSAGE = 1_000
DICE_IN_A_ROLL = 1_000
# A few bytes, such as 999d6, can stand for many dice.
DICE_IN_A_LOG = 2_000_000
SIDES = 10_000
# No total, modifier or amount is further from 0.
LARGEST_NUMBER = 1_000_000_000
# Longer names, labels and formulas are cut.
NAME_CHARACTERS = 200
# Of a roll sheet, empty ones included. It is as many as a spreadsheet has.
SHEET_LINES = 1_048_576
# Of a workbook, packed or unpacked, and of the XML elements in it.
WORKBOOK_BYTES = 100_000_000
WORKBOOK_ELEMENTS = 5_000_000
