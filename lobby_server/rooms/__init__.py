"""Rooms: who sits, who waits, who watches, and the list of them all."""
