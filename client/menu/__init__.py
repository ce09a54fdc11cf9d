"""Menus. A scene lists its widgets afresh each frame, and one focus layer works them all."""
