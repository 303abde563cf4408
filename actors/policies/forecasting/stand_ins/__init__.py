"""Characters as a rehearsal has them: cut down, so that one rehearsal serves many moments."""
