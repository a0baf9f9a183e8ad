"""Plain values: cards, moves, zones, messages and errors."""
