"""Walking through a tunnel, within a game or with none."""
