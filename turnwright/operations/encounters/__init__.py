"""For a GM with no scenario file: fights given in words, the library, and stat blocks."""
