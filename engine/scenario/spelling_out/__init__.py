"""Makes plain entries of what a file only implies, and drops those that nothing can reach."""
