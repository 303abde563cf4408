"""What table logs and roll sheets have in common: they are CSV or xlsx, typed by people."""
