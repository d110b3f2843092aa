"""Many games by one player: playing them, refereeing each, and what they show."""
