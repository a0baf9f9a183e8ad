"""The state of a game as plain storage, and the read-only face that rules see."""
