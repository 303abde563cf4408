"""What lies before a person at a table: their sheets, and the forms for their next command."""

from typing import Any

from actors.live.choices import forms_for
from actors.live.record import TableRecord
from actors.live.seats import Seat
from actors.live.sheets import sheet_of
from engine.kernel.acquaintance import met


def desk_of(record: TableRecord, seat: Seat) -> dict[str, Any]:
    """The GM has the sheet of whoever has to decide, and a spectator has none."""
    state, charter = record.state, record.charter
    viewer, chooser = charter.viewer(seat, state), record.chooser(seat)
    if seat.kind == "gm":
        names = [state.decider] if state.decider else []
    else:
        names = [name for name in met(state, viewer) if charter.seat_of(state, name) == seat]
    return {
        "sheets": [sheet_of(state, name, viewer) for name in names],
        "forms": forms_for(state, chooser) if chooser else [],
    }
