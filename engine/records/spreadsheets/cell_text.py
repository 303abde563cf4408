"""The text of a cell, less what the spreadsheet or the keyboard has done to it."""

import re

# A whole number, as a column of decimals or of powers of ten shows it: 652.0 or 6.52E+02.
ZERO_DECIMALS = re.compile(r"([+-]?[0-9]+)\.0{1,2}")
SCIENTIFIC = re.compile(r"(-?[0-9])(?:[.,]([0-9]+))?E\+([0-9]{2})", re.IGNORECASE)
# Full-width letters and digits, and the typographer's minus.
PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
DASHES = ("-", "–", "—")


def plain(cell: str) -> str:
    """On one line. A whole number that has lost no digit to its format is just those digits."""
    text = " ".join(cell.translate(PLAIN).split())
    if match := ZERO_DECIMALS.fullmatch(text):
        return match[1]
    if match := SCIENTIFIC.fullmatch(text):
        decimals, power = match[2] or "", int(match[3])
        if len(decimals) >= power and not decimals[power:].strip("0"):
            return match[1] + decimals[:power]
    return text
