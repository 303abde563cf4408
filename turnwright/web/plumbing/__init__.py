"""What every route shares: guards, the error shape, API declarations and templates."""
