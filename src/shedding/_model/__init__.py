"""Plain values, and the state of a game."""
