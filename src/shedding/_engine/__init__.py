"""Turn flow: which moves are legal, and what each one does to a state."""
