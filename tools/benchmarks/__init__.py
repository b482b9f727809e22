"""Measurements behind docs/figures.md. Run one with `scripts/benchmark NAME`."""
