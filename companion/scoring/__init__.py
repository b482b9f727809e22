"""Final scoring, with the evidence for every point."""
