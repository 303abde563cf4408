"""The service behind `turnwright serve`: pages for people, and a JSON API for programs."""
