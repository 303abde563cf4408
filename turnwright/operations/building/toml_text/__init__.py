"""Changes a TOML text to hold other data, and leaves its comments and its layout as they are."""
