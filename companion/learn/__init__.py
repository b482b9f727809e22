"""Teaching: lessons, exercises that the engine judges, rule cards and their search."""
