"""What every route shares: guards, the error shape, API declarations, templates and workers."""
