"""Saved games and best scores."""
