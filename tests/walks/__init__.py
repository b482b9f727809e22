"""Ways through the app: fixed stretches of tapping, the tour of every screen, and random ones."""
