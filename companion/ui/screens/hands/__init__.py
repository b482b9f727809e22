"""Tickets from a photo: reading a hand, and checking it."""
