"""Situations that the engine judges. One serves as an exercise or, solved, as an example."""
