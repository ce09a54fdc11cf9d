"""Who gets in: addresses, limits, bans, the join password and the handshake."""
