"""Events: pairings that staff paste in, the rooms booked for them, and their results."""
