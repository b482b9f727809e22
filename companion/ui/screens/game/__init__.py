"""Setting up a game and recording it, on one device or several."""
