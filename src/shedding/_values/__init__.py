"""Plain values: cards, moves, zones, results and errors."""
