"""The builder's work: a scenario's text and an edit in, the new text and what to show out."""
