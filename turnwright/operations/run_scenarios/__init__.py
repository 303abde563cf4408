"""The scenario of a stored run: as text to edit again, and how it differs from the run before."""
