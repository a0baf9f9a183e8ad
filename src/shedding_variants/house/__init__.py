"""Rules that a table can add to a game."""
