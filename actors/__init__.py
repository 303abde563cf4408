"""Who plays: character actors, the table, policies and batches of sessions."""
