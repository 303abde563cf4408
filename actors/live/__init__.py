"""Live tables: the playtest's actors, with people and remote bots in some of the seats."""
