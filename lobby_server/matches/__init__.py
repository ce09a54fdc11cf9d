"""A match on the lobby: its referee, its clock, who plays each seat, and who is told."""
