"""The bundled kinds of event. Importing this package makes them all known to the codec."""

from events.kinds import campaign, combat, disputes, effects, records, rings, ruins, table

__all__ = ["campaign", "combat", "disputes", "effects", "records", "rings", "ruins", "table"]
