"""A load generator that plays recorded matches against a lobby of its own, on loopback."""
