"""Live games: an action is judged, saved, and only then shown."""
