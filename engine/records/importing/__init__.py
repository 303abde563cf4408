"""From a log's messages to sessions: its evenings, its fights, and what of it is new."""
