"""Recorded matches: surveyed once, then played from any moment."""
