"""What a lobby keeps: its key, its matches and its ratings."""
