"""Positions, stored games and bad files to try the app on, and a naive scorer to check it by."""
