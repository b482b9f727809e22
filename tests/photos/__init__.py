"""Photos of boards: labelled real ones, widened copies of them, and rendered ones."""
