"""Puyo: pairs fall, four of a colour pop, and chains bury the opponent."""
