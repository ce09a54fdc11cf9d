"""The lobby: it pairs players in rooms, relays their inputs and referees their matches."""
