"""Fifth edition, from SRD 5.2.1. Its rules start in `5e.toml`; its content is in `library/`."""
