"""How the views are defined, and how a user's SQL is kept within bounds."""
