"""Games as users hold them: history, views, positions and saves."""
