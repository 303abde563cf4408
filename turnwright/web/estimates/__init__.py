"""How a draft goes, from sessions that are played beside the builder and never stored."""
