"""Blast: flames light fuses, fuses light bombs, and explosions push the opponent's stack up."""
