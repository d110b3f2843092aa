"""Saved and unfinished games, best scores, settings and notebook files."""
