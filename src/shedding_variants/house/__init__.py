"""Rules that players can add to a game."""
