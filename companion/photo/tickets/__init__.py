"""Reading a hand of tickets from a photo."""
