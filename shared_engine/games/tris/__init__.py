"""Tris: pieces of three cells fill rows, and spins and combos push rows up the opponent's well."""
